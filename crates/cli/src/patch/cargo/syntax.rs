//! Finds places in a file of Rust or C by the names of its items.

use anyhow::{Context, Result};
use proc_macro2::Span;
use syn::{
    Block, Fields, File, FnArg, ImplItem, Item, ItemImpl, ItemStruct, ItemTrait, Pat, Signature, TraitItem, Type,
};

use crate::patch::braces;
use crate::patch::insert::{self, Insertion};

/// What holds a function.
#[derive(Clone, Copy, Debug)]
pub(super) enum Scope {
    File,
    Trait(&'static str),
    /// `impl Type`, or `impl Trait for Type`.
    Impl {
        of: Option<&'static str>,
        on: &'static str,
    },
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Place {
    /// The top of a function's body. There `$0`, `$1` and so on stand for its parameters, `self` not counted.
    Body(Scope, &'static str),
    /// Among the items of a scope.
    Items(Scope),
    /// After the attributes of the file.
    Attributes,
    /// Before the fields of a struct.
    Fields(&'static str),
    C(CPlace),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum CPlace {
    Start,
    End,
    Body(&'static str),
    Fields(&'static str),
}

pub(super) fn with_lines(source: &str, additions: &[(Place, &str)]) -> Result<String> {
    let is_rust = !matches!(additions, [(Place::C(_), _), ..]);
    let file = is_rust.then(|| syn::parse_file(source)).transpose()?;
    let locate = |&(place, lines): &(Place, &str)| {
        let insertion = match place {
            Place::C(place) => locate_in_c(source, place, lines),
            _ => file.as_ref().and_then(|file| locate(file, source, place, lines)),
        };
        insertion.with_context(|| format!("cannot find {place:?}"))
    };
    let patched = insert::apply(source, additions.iter().map(locate).collect::<Result<_>>()?);
    is_rust.then(|| syn::parse_file(&patched)).transpose().context("the hooks do not fit")?;
    Ok(patched)
}

fn locate_in_c(source: &str, place: CPlace, lines: &str) -> Option<Insertion> {
    let mut lines = lines.to_owned();
    let offset = match place {
        CPlace::Start => 0,
        CPlace::End => source.trim_end().len(),
        CPlace::Fields(name) => braces::fields(source, name)?,
        CPlace::Body(name) => {
            let offset = braces::body(source, name)?;
            let (_, parameters) = source[..offset].rsplit_once(')')?.0.rsplit_once('(')?;
            for (index, parameter) in parameters.split(',').enumerate() {
                lines = lines.replace(&format!("${index}"), parameter.trim_end().rsplit([' ', '*']).next()?);
            }
            offset
        }
    };
    Some(Insertion { offset, lines })
}

fn locate(file: &File, source: &str, place: Place, lines: &str) -> Option<Insertion> {
    let (after, mut lines) = (|span: Span| span.byte_range().end, lines.to_owned());
    let offset = match place {
        Place::Attributes => file.attrs.last().map_or(0, |attribute| after(attribute.bracket_token.span.close())),
        Place::Items(Scope::File) => source.trim_end().len(),
        Place::Items(Scope::Trait(name)) => after(traits(file, name).next()?.brace_token.span.open()),
        Place::Items(Scope::Impl { of, on }) => after(impls(file, of, on).next()?.brace_token.span.open()),
        Place::Fields(name) => file.items.iter().find_map(|item| match item {
            Item::Struct(ItemStruct { ident, fields: Fields::Named(fields), .. }) if ident == name => {
                Some(after(fields.brace_token.span.open()))
            }
            _ => None,
        })?,
        Place::C(_) => return None,
        Place::Body(scope, name) => {
            let (signature, body) =
                functions(file, scope).into_iter().find(|(signature, _)| signature.ident == name)?;
            let parameters = signature.inputs.iter().filter_map(|input| match input {
                FnArg::Typed(parameter) => Some(&*parameter.pat),
                FnArg::Receiver(_) => None,
            });
            for (index, parameter) in parameters.enumerate() {
                let Pat::Ident(parameter) = parameter else { return None };
                lines = lines.replace(&format!("${index}"), &parameter.ident.to_string());
            }
            after(body.brace_token.span.open())
        }
    };
    Some(Insertion { offset, lines })
}

fn traits<'a>(file: &'a File, name: &'a str) -> impl Iterator<Item = &'a ItemTrait> {
    file.items.iter().filter_map(move |item| match item {
        Item::Trait(item) if item.ident == name => Some(item),
        _ => None,
    })
}

fn impls<'a>(file: &'a File, of: Option<&'a str>, on: &'a str) -> impl Iterator<Item = &'a ItemImpl> {
    let name = |path: &syn::Path| path.segments.last().map(|segment| segment.ident.to_string());
    file.items.iter().filter_map(move |item| {
        let Item::Impl(item) = item else { return None };
        let Type::Path(target) = &*item.self_ty else { return None };
        let implemented = item.trait_.as_ref().and_then(|(_, path, _)| name(path));
        (implemented.as_deref() == of && name(&target.path)? == on).then_some(item)
    })
}

fn functions(file: &File, scope: Scope) -> Vec<(&Signature, &Block)> {
    match scope {
        Scope::File => Vec::from_iter(file.items.iter().filter_map(|item| match item {
            Item::Fn(function) => Some((&function.sig, &*function.block)),
            _ => None,
        })),
        Scope::Trait(name) => {
            Vec::from_iter(traits(file, name).flat_map(|item| &item.items).filter_map(|item| match item {
                TraitItem::Fn(function) => Some((&function.sig, function.default.as_ref()?)),
                _ => None,
            }))
        }
        Scope::Impl { of, on } => {
            Vec::from_iter(impls(file, of, on).flat_map(|item| &item.items).filter_map(|item| match item {
                ImplItem::Fn(function) => Some((&function.sig, &function.block)),
                _ => None,
            }))
        }
    }
}

//! Operator boilerplate.

/// Implements an operator for values and references, and its assigning form.
macro_rules! operator {
    ($trait:ident $method:ident, $assign:ident $assign_method:ident: |$a:ident: $left:ty, $b:ident: $right:ty| $body:expr) => {
        impl core::ops::$trait<$right> for $left {
            type Output = $left;

            #[inline(always)]
            fn $method(self, $b: $right) -> $left {
                let $a = self;
                $body
            }
        }

        impl core::ops::$trait<&$right> for $left {
            type Output = $left;

            #[inline(always)]
            fn $method(self, other: &$right) -> $left {
                core::ops::$trait::$method(self, *other)
            }
        }

        impl core::ops::$assign<$right> for $left {
            #[inline(always)]
            fn $assign_method(&mut self, other: $right) {
                *self = core::ops::$trait::$method(*self, other);
            }
        }
    };
    (+ $($rest:tt)*) => { operator!(Add add, AddAssign add_assign: $($rest)*); };
    (- $($rest:tt)*) => { operator!(Sub sub, SubAssign sub_assign: $($rest)*); };
    (* $($rest:tt)*) => { operator!(Mul mul, MulAssign mul_assign: $($rest)*); };
    (/ $($rest:tt)*) => { operator!(Div div, DivAssign div_assign: $($rest)*); };
    (neg |$a:ident: $type:ty| $body:expr) => {
        impl core::ops::Neg for $type {
            type Output = $type;

            #[inline(always)]
            fn neg(self) -> $type {
                let $a = self;
                $body
            }
        }
    };
}

/// Implements `ConstantTimeEq`, and `==` through it.
macro_rules! equality {
    (|$a:ident: $type:ty, $b:ident| $choice:expr) => {
        impl subtle::ConstantTimeEq for $type {
            fn ct_eq(&self, $b: &Self) -> subtle::Choice {
                let $a = self;
                $choice
            }
        }

        impl PartialEq for $type {
            fn eq(&self, other: &Self) -> bool {
                subtle::ConstantTimeEq::ct_eq(self, other).into()
            }
        }

        impl Eq for $type {}
    };
}

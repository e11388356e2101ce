//! arkworks 0.5.

#[path = "../shared/ark_before_0_6.rs"]
mod before_0_6;
#[path = "../shared/groth16.rs"]
mod groth16;
#[path = "../shared/ark_hostile.rs"]
mod hostile;
mod version;

fn main() {
    common::main(hostile::run, groth16::prove);
}

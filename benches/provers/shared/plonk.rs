//! A circuit of PLONK's plain shape for halo2: three advice columns, four selectors and copy constraints.

use crate::cells::{advice, equal, fixed, query};
use crate::ff::PrimeField;
use crate::halo2_proofs::circuit::{Layouter, SimpleFloorPlanner};
use crate::halo2_proofs::plonk::{Advice, Circuit, Column, ConstraintSystem, Error, Fixed};
use crate::halo2_proofs::poly::Rotation;

/// The chain `x → x² + x`, with a product and a sum in alternate rows. It leaves a few rows for the blinding.
#[derive(Clone, Copy)]
pub struct Chain {
    pub log_size: u32,
}

impl<F: PrimeField> Circuit<F> for Chain {
    type Config = ([Column<Advice>; 3], [Column<Fixed>; 4]);
    type FloorPlanner = SimpleFloorPlanner;
    #[cfg(feature = "circuit-params")]
    type Params = ();

    fn without_witnesses(&self) -> Self {
        *self
    }

    fn configure(system: &mut ConstraintSystem<F>) -> Self::Config {
        let (wires, selectors) = ([(); 3].map(|()| system.advice_column()), [(); 4].map(|()| system.fixed_column()));
        wires.iter().for_each(|&wire| system.enable_equality(wire));
        system.create_gate("arithmetic", |cells| {
            let [a, b, c] = wires.map(|wire| cells.query_advice(wire, Rotation::cur()));
            let [left, right, product, out] = selectors.map(|selector| query(cells, selector));
            [left * a.clone() + right * b.clone() + product * a * b - out * c]
        });
        (wires, selectors)
    }

    fn synthesize(&self, (wires, selectors): Self::Config, mut layouter: impl Layouter<F>) -> Result<(), Error> {
        layouter.assign_region(
            || "chain",
            |mut region| {
                let (mut x, mut last) = (F::from(3), None);
                for row in (0..(1 << self.log_size) - 8).step_by(2) {
                    let mut gate = |row: usize, values: [F; 3], weights: [u64; 4]| {
                        (0..4).for_each(|i| fixed(&mut region, selectors[i], row, F::from(weights[i])));
                        [0, 1, 2].map(|i| advice(&mut region, wires[i], row, values[i]))
                    };
                    let square = x.square();
                    let product = gate(row, [x, x, square], [0, 0, 1, 1]);
                    let sum = gate(row + 1, [square, x, square + x], [1, 1, 0, 1]);
                    let copies = [(product[0], product[1]), (product[0], sum[1]), (product[2], sum[0])];
                    for (left, right) in copies.into_iter().chain(last.map(|last| (last, product[0]))) {
                        equal(&mut region, left, right);
                    }
                    (x, last) = (square + x, Some(sum[2]));
                }
                Ok(())
            },
        )
    }
}

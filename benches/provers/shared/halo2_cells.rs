//! How halo2_proofs assigns and reads cells.

use ff::Field;
use halo2_proofs::circuit::{Cell, Region, Value};
use halo2_proofs::plonk::{Advice, Column, Expression, Fixed, VirtualCells};

pub fn advice<F: Field>(region: &mut Region<'_, F>, column: Column<Advice>, row: usize, value: F) -> Cell {
    region.assign_advice(|| "", column, row, || Value::known(value)).unwrap().cell()
}

pub fn fixed<F: Field>(region: &mut Region<'_, F>, column: Column<Fixed>, row: usize, value: F) {
    region.assign_fixed(|| "", column, row, || Value::known(value)).unwrap();
}

pub fn equal<F: Field>(region: &mut Region<'_, F>, left: Cell, right: Cell) {
    region.constrain_equal(left, right).unwrap();
}

pub fn query<F: Field>(cells: &mut VirtualCells<'_, F>, column: Column<Fixed>) -> Expression<F> {
    cells.query_fixed(column)
}

//! How halo2-axiom assigns and reads cells.

use halo2_axiom::arithmetic::Field;
use halo2_axiom::circuit::{Cell, Region, Value};
use halo2_axiom::plonk::{Advice, Column, Expression, Fixed, VirtualCells};
use halo2_axiom::poly::Rotation;

pub fn advice<F: Field>(region: &mut Region<'_, F>, column: Column<Advice>, row: usize, value: F) -> Cell {
    region.assign_advice(column, row, Value::known(value)).cell()
}

pub fn fixed<F: Field>(region: &mut Region<'_, F>, column: Column<Fixed>, row: usize, value: F) {
    region.assign_fixed(column, row, value);
}

pub fn equal<F: Field>(region: &mut Region<'_, F>, left: Cell, right: Cell) {
    region.constrain_equal(left, right);
}

pub fn query<F: Field>(cells: &mut VirtualCells<'_, F>, column: Column<Fixed>) -> Expression<F> {
    cells.query_fixed(column, Rotation::cur())
}

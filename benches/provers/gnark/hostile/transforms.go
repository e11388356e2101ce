package main

import (
	"fmt"
	"reflect"
	"slices"
)

type domain[D, S, Decimation, Option any] interface {
	*D
	FFTInverse([]S, Decimation, ...Option)
}

func transforms[D, S, DomainOption, Option any, Decimation ~uint8, PD domain[D, S, Decimation, Option], PS element[S]](
	name string,
	newDomain func(uint64, ...DomainOption) *D,
	forward func(*D, []S, Decimation, ...Option),
	withShift func(S) DomainOption,
	withoutPrecompute func() DomainOption,
	onCoset func() Option,
	withTasks func(int) Option,
) {
	const size = 1 << 11
	values := elements[S, PS](size)
	both := func(kind, label string, domain *D, values []S, decimation Decimation, options ...Option) {
		label = fmt.Sprintf("%s: %s, %s, decimation %d", kind, name, label, decimation)
		show(label+", forward", func() any {
			own := slices.Clone(values)
			forward(domain, own, decimation, options...)
			return own
		})
		show(label+", inverse", func() any {
			own := slices.Clone(values)
			PD(domain).FFTInverse(own, decimation, options...)
			return own
		})
	}

	plain := newDomain(size)
	for decimation := range Decimation(2) {
		both("transform", "plain", plain, values, decimation)
		both("transform", "zeros", plain, make([]S, size), decimation)
		both("transform", "minus ones", plain, slices.Repeat([]S{*PS(new(S)).SetInt64(-1)}, size), decimation)
		both("transform", "coset", plain, values, decimation, onCoset())
		both("transform", "one task", plain, values, decimation, withTasks(1))
		both("transform", "shifted", newDomain(size, withShift(values[0])), values, decimation, onCoset(), withTasks(512))
		both("transform", "no tables", newDomain(size, withoutPrecompute()), values, decimation, onCoset())
		both("left", "shifted by zero", newDomain(size, withShift(*new(S))), values, decimation, onCoset())
		both("left", "half of the values", plain, values[:size/2], decimation)
		for _, small := range []uint64{1, 2, 32, 64, 256} {
			both("any", fmt.Sprint(small, " values"), newDomain(small), values[:small], decimation, onCoset())
		}
	}
	both("left", "no such decimation", plain, values, 2)

	// The fields are public, and gnark-crypto's tables do not follow them.
	for _, field := range []string{"CardinalityInv", "Generator", "GeneratorInv", "FrMultiplicativeGen", "FrMultiplicativeGenInv"} {
		for _, edited := range []*D{newDomain(size), newDomain(size, withoutPrecompute())} {
			reflect.ValueOf(edited).Elem().FieldByName(field).Set(reflect.ValueOf(values[0]))
			both("any", "another "+field, edited, values, 0, onCoset(), withTasks(1))
		}
	}
	swapped := newDomain(size)
	fields := reflect.ValueOf(swapped).Elem()
	for _, field := range []string{"Generator", "FrMultiplicativeGen"} {
		old := fields.FieldByName(field).Interface()
		fields.FieldByName(field).Set(fields.FieldByName(field + "Inv"))
		fields.FieldByName(field + "Inv").Set(reflect.ValueOf(old))
	}
	both("left", "fields that agree, but not with the tables", swapped, values, 0, onCoset())
}

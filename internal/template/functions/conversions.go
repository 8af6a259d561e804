package functions

import (
	"errors"
	"net/url"
	"reflect"
	"strconv"
	"strings"
	"text/template"
)

var conversions = table{
	"conv.Default": func(fallback any, value ...any) any {
		if truth, _ := template.IsTrue(firstOr(value, nil)); truth {
			return value[0]
		}
		return fallback
	},
	"conv.Join":      join,
	"conv.URL":       url.Parse,
	"conv.ToBool":    toBool,
	"conv.Bool":      func(s string) bool { return withoutError(strconv.ParseBool(s)) },
	"conv.Atoi":      func(value any) (int64, error) { return orZero(value).truncated() },
	"conv.ToInt":     looseInt,
	"conv.ToInt64":   looseInt,
	"conv.ToFloat64": looseFloat,
	"conv.ToString":  toString,

	"conv.ToBools":    each(toBool),
	"conv.ToInts":     looseInts,
	"conv.ToInt64s":   looseInts,
	"conv.ToFloat64s": each(looseFloat),
	"conv.ToStrings":  each(toString),

	// Like gomplate's, these give 0 for bad input, and clamp on overflow.
	"conv.ParseInt":   func(s string, base, bits int) int64 { return withoutError(strconv.ParseInt(s, base, bits)) },
	"conv.ParseUint":  func(s string, base, bits int) uint64 { return withoutError(strconv.ParseUint(s, base, bits)) },
	"conv.ParseFloat": func(s string, bits int) float64 { return withoutError(strconv.ParseFloat(s, bits)) },
}

func withoutError[T any](value T, _ error) T { return value }

func each[T any](change func(any) T) func(...any) []any {
	return func(args ...any) []any { return mapList(args, func(arg any) any { return change(arg) }) }
}

func looseInt(value any) (int64, error) { return looseNumber(value).truncated() }
func looseFloat(value any) float64      { return looseNumber(value).float }

func looseInts(values ...any) ([]any, error) {
	return tryMap(values, func(value any) (any, error) { return looseInt(value) })
}

func toInt(value any) int64 { return orZero(value).whole }

func join(items []any, separator string) (string, error) {
	if err := Fits(len(items), len(separator)); err != nil {
		return "", err
	}
	return strings.Join(mapList(items, toString), separator), nil
}

var checks = table{
	"test.Required": func(args ...any) (any, error) {
		message, value, err := splitLast(args, 1)
		if err == nil && (value == nil || value == "") {
			err = failure(message, "a required value is missing")
		}
		return value, err
	},
	"test.Assert": func(args ...any) (string, error) {
		message, value, err := splitLast(args, 1)
		if err == nil && !toBool(value) {
			err = failure(message, "an assertion failed")
		}
		return "", err
	},
	"test.Fail": func(message ...any) (string, error) { return "", failure(message, "the template gave up") },
	"test.IsKind": func(kind string, value any) bool {
		_, isNumber := numeric(value)
		return kind == reflect.ValueOf(value).Kind().String() || kind == "number" && isNumber
	},
}

func failure(message []any, usual string) error {
	return errors.New(Text(firstOr[any](message, usual)))
}

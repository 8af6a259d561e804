package functions

import (
	"errors"
	"net/url"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"text/template"
)

var conversions = table{
	"conv.Default": func(fallback any, value ...any) any {
		if truth, _ := template.IsTrue(append(value, nil)[0]); truth {
			return value[0]
		}
		return fallback
	},
	"conv.Join":   join,
	"conv.URL":    url.Parse,
	"conv.ToBool": toBool,
	"conv.Bool": func(s string) bool {
		truth, _ := strconv.ParseBool(s)
		return truth
	},
	"conv.ToInt":     toInt,
	"conv.ToInt64":   toInt,
	"conv.Atoi":      toInt,
	"conv.ToFloat64": func(value any) float64 { return orZero(value).float },
	"conv.ToString":  Text,
}

func toInt(value any) int64 { return orZero(value).whole }

func join(items []any, separator string) (string, error) {
	if err := fits(len(items), len(separator)); err != nil {
		return "", err
	}
	return strings.Join(mapList(items, Text), separator), nil
}

var checks = table{
	"test.Required": func(args ...any) (any, error) {
		message, value, err := subjectLast(args, 1)
		if err == nil && (value == nil || value == "") {
			err = failure(message, "a required value is missing")
		}
		return value, err
	},
	"test.Assert": func(args ...any) (string, error) {
		message, value, err := subjectLast(args, 1)
		if err == nil && !toBool(value) {
			err = failure(message, "an assertion failed")
		}
		return "", err
	},
	"test.Fail": func(message ...any) (string, error) { return "", failure(message, "the template gave up") },
	"test.Ternary": func(yes, no any, condition bool) any {
		if condition {
			return yes
		}
		return no
	},
	"test.Kind": kindOf,
	"test.IsKind": func(kind string, value any) bool {
		_, isNumber := numeric(value)
		return kind == kindOf(value) || kind == "number" && isNumber
	},
}

func failure(message []any, usual string) error {
	return errors.New(Text(slices.Concat(message, []any{usual})[0]))
}

func kindOf(value any) string { return reflect.ValueOf(value).Kind().String() }

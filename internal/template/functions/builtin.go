package functions

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"text/template"
)

// builtIn replaces text/template's functions with ones that take missing values and mixed numbers.
var builtIn = table{
	"eq": func(a any, others ...any) bool {
		return slices.ContainsFunc(others, func(b any) bool { return equal(alike(a, b)) })
	},
	"ne": func(a, b any) bool { return !equal(alike(a, b)) },
	"lt": ordered(-1),
	"le": ordered(-1, 0),
	"gt": ordered(1),
	"ge": ordered(1, 0),

	"index": index,
	"len": func(value any) int {
		if value == nil {
			return 0
		}
		return reflect.ValueOf(value).Len()
	},

	"print":    sprint,
	"println":  func(args ...any) string { return fmt.Sprintln(mapList(args, printable)...) },
	"printf":   sprintf,
	"html":     func(args ...any) string { return template.HTMLEscapeString(sprint(args...)) },
	"js":       func(args ...any) string { return template.JSEscapeString(sprint(args...)) },
	"urlquery": func(args ...any) string { return template.URLQueryEscaper(sprint(args...)) },
}

// alike makes a missing value the zero value of what it is compared with.
func alike(a, b any) (any, any) {
	switch {
	case a == nil && b != nil:
		a = reflect.Zero(reflect.TypeOf(b)).Interface()
	case a != nil && b == nil:
		b = reflect.Zero(reflect.TypeOf(a)).Interface()
	}
	return a, b
}

func equal(a, b any) bool {
	if order, err := compare(a, b); err == nil {
		return order == 0
	}
	return reflect.DeepEqual(a, b)
}

func compare(a, b any) (int, error) {
	x, aIsNumber := numeric(a)
	y, bIsNumber := numeric(b)
	s, aIsText := a.(string)
	t, bIsText := b.(string)
	switch {
	case aIsNumber && bIsNumber && (x.isFloat || y.isFloat):
		return cmp.Compare(x.float, y.float), nil
	case aIsNumber && bIsNumber:
		return cmp.Compare(x.whole, y.whole), nil
	case aIsText && bIsText, a == nil && b == nil:
		return cmp.Compare(s, t), nil
	}
	return 0, errors.New("only two numbers or two strings can be compared")
}

// ordered makes a comparison that holds for the given results of compare.
func ordered(orders ...int) func(a, b any) (bool, error) {
	return func(a, b any) (bool, error) {
		order, err := compare(alike(a, b))
		return slices.Contains(orders, order), err
	}
}

func index(value any, keys ...any) (any, error) {
	for _, key := range keys {
		v := reflect.ValueOf(value)
		switch v.Kind() {
		case reflect.Invalid:
		case reflect.Map:
			v = v.MapIndex(reflect.ValueOf(Text(key)))
		case reflect.Slice, reflect.String:
			at, err := toNumber(key)
			if err != nil {
				return nil, fmt.Errorf("the index of a list %w", err)
			}
			if at.whole < 0 || at.whole >= int64(v.Len()) {
				return nil, nil
			}
			v = v.Index(int(at.whole))
		default:
			return nil, fmt.Errorf("a %s has no items", v.Kind())
		}
		if !v.IsValid() {
			return nil, nil
		}
		value = v.Interface()
	}
	return value, nil
}

func sprint(args ...any) string {
	return fmt.Sprint(mapList(slices.DeleteFunc(args, IsMissing), printable)...)
}

var verbs = regexp.MustCompile(`%[-+# 0]*(\[\d+\])?(\d*)(\*?)(?:\.(\d*)(\*?))?`)

func sprintf(format string, args ...any) (string, error) {
	if err := CheckFormat(format); err != nil {
		return "", err
	}
	return fmt.Sprintf(format, mapList(args, printable)...), nil
}

// CheckFormat refuses a format of printf whose widths and repeated arguments could print too much.
func CheckFormat(format string) error {
	size := 0
	for _, verb := range verbs.FindAllStringSubmatch(format, -1) {
		width, _ := strconv.Atoi(verb[2])
		precision, _ := strconv.Atoi(verb[4])
		size += min(width, MaxSize) + min(precision, MaxSize)
		if verb[1]+verb[3]+verb[5] != "" {
			size += MaxSize / 64
		}
		if size >= MaxSize {
			return errTooLarge
		}
	}
	return nil
}

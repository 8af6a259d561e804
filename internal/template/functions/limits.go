package functions

import (
	"fmt"
	"reflect"
	"regexp/syntax"
	"strings"
	"time"

	"github.com/phaseline/phaseline/internal/engine/outcome"
)

const (
	// MaxSize bounds the result of a function, in bytes.
	MaxSize = 4 << 20
	// MaxItems bounds a sequence of numbers.
	MaxItems = 100_000

	maxNesting = 200
	// maxMatching bounds the steps of one regular expression over one text, which nothing can interrupt.
	maxMatching = 1 << 28
	maxSearch   = 2 * time.Second
)

var (
	errTooLarge = overLimit("the result would be over the limit of %d MiB", MaxSize>>20)
	// ErrTooMany is the error for a sequence over MaxItems.
	ErrTooMany = overLimit("the sequence would be over the limit of %d items", MaxItems)
)

// overLimit takes only constants, since its error is never masked.
func overLimit(format string, limits ...any) error { return plainError{fmt.Errorf(format, limits...)} }

// CheckSize refuses a value that would print as more than MaxSize, as one with shared or cyclic parts can.
func CheckSize(value any) error {
	if Size(value, MaxSize) > MaxSize {
		return errTooLarge
	}
	return nil
}

// Size returns about how many bytes a value would print as. It stops counting once that is over the limit.
func Size(value any, limit int) int { return limit - spend(reflect.ValueOf(value), limit+1, 0) }

// spend subtracts v's size from room, and stops below zero.
func spend(v reflect.Value, room, depth int) int {
	if v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	if depth > maxNesting {
		return -1
	}
	room--
	switch v.Kind() {
	case reflect.String:
		room -= v.Len()
	case reflect.Slice:
		if v.Type() == reflect.TypeFor[[]byte]() {
			return room - v.Len()
		}
		for i := 0; i < v.Len() && room >= 0; i++ {
			room = spend(v.Index(i), room, depth+1)
		}
	case reflect.Map:
		for pair := v.MapRange(); room >= 0 && pair.Next(); {
			room = spend(pair.Value(), spend(pair.Key(), room, depth), depth+1)
		}
	case reflect.Pointer:
		room = spend(v.Elem(), room, depth+1)
	case reflect.Struct:
		for i := 0; i < v.NumField() && room >= 0; i++ {
			room = spend(v.Field(i), room, depth+1)
		}
	default:
	}
	return room
}

// Fits refuses a result of count times size bytes before it is made.
func Fits(count, size int) error {
	if float64(count)*float64(size) > MaxSize {
		return errTooLarge
	}
	return nil
}

// precheck refuses oversized arguments, and sprig calls that would exceed a limit.
func precheck(name string, args []any) error {
	for _, arg := range args {
		if _, isText := arg.(string); !isText && CheckSize(arg) != nil {
			return errTooLarge
		}
	}
	return CheckCall(name, args)
}

// CheckCall refuses a call of one of sprig's functions that would exceed a limit.
func CheckCall(name string, args []any) error {
	argument := func(i int) any { return firstOr(args[min(i, len(args)):], nil) }
	count := func(i int) int { return int(toInt(argument(i))) }
	switch name {
	case "nindent":
		return Fits(count(0), strings.Count(Text(argument(1)), "\n")+1)
	case "wrapWith":
		return Fits(2*len(Text(argument(2)))/max(count(0), 1), len(Text(argument(1))))
	case "without", "mustWithout":
		items, _ := toList(argument(0))
		return Fits(len(args)/16, len(items))
	case "regexReplaceAll", "mustRegexReplaceAll", "regexReplaceAllLiteral", "mustRegexReplaceAllLiteral":
		return checkReplacement(Text(argument(0)), Text(argument(2)), Text(argument(1)))
	case "regexFindAll", "mustRegexFindAll", "regexSplit", "mustRegexSplit":
		return checkReplacement(Text(argument(0)), "", Text(argument(1)))
	}
	if strings.HasPrefix(name, "regex") && !strings.HasPrefix(name, "regexp.") || strings.HasPrefix(name, "mustRegex") {
		return checkPattern(Text(argument(0)), Text(argument(1)))
	}
	return nil
}

func checkPattern(pattern, input string) error {
	if programSize(pattern)*len(input) > maxMatching {
		return fmt.Errorf("the expression is too large for a text of %d bytes", len(input))
	}
	return nil
}

// programSize counts an expression's instructions, or gives 0 if it is invalid.
func programSize(pattern string) int {
	parsed, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return 0
	}
	program, err := syntax.Compile(parsed.Simplify())
	if err != nil {
		return 0
	}
	return len(program.Inst)
}

// checkReplacement does a dry run, since finding all matches can take quadratic time and only this can be aborted.
func checkReplacement(pattern, replacement, input string) (err error) {
	re, err := compile(pattern, input)
	if err != nil {
		return err
	}
	defer func() {
		if recover() != nil {
			err = fmt.Errorf("finding all matches %w of %s", outcome.ErrTooSlow, maxSearch)
		}
	}()
	size := 0
	references := strings.Count(replacement, "$")
	deadline := time.Now().Add(maxSearch)
	re.ReplaceAllStringFunc(input, func(match string) string {
		if time.Now().After(deadline) {
			panic("too slow")
		}
		size += len(replacement) + references*len(match)
		return ""
	})
	return Fits(1, size)
}

package chart

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"
	"text/template"

	"github.com/Masterminds/sprig/v3"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/phaseline/phaseline/internal/template/functions"
)

// originals are the functions that Helm takes from sprig and from text/template as they are.
var originals = sync.OnceValue(func() template.FuncMap {
	all := sprig.TxtFuncMap()
	for _, name := range []string{"env", "expandenv", "getHostByName", "fail", "toJson", "mustToJson", "fromJson"} {
		delete(all, name)
	}
	maps.Copy(all, template.FuncMap{
		"print": fmt.Sprint, "printf": fmt.Sprintf, "println": fmt.Sprintln,
		"html": template.HTMLEscaper, "js": template.JSEscaper, "urlquery": template.URLQueryEscaper,
	})
	return all
})

var (
	// accessors return a part of an argument or a fact about it, and take no time to speak of.
	accessors = sets.New(
		"default", "empty", "coalesce", "all", "any", "ternary", "kindIs", "kindOf", "typeIs", "typeIsLike", "typeOf",
		"get", "hasKey", "dig", "first", "mustFirst", "last", "mustLast",
	)
	// collectors make a list or a map of their arguments without looking into them. Charts pass them their whole
	// context.
	collectors = sets.New(
		"list", "tuple", "dict", "pluck", "pick", "omit", "concat", "append", "mustAppend", "push", "mustPush",
		"prepend", "mustPrepend", "rest", "mustRest", "initial", "mustInitial", "reverse", "mustReverse",
		"compact", "mustCompact", "slice", "mustSlice",
	)
)

// functions returns all that differ from Helm's own.
func (r *run) functions() template.FuncMap {
	all := r.probes()
	for name, original := range originals() {
		if !accessors.Has(name) {
			all[name] = r.guard(name, original)
		}
	}
	maps.Copy(all, r.mutators())
	maps.Copy(all, r.unsteady())
	all["lookup"] = r.lookup
	if r.IsTrial {
		// Helm's LintMode would do, but it logs their messages, and with them the values.
		all["fail"] = func(string) string { return "" }
		all["required"] = func(_ string, value any) any {
			if value == nil {
				return ""
			}
			return value
		}
	}
	// sprig returns these in the order of a map, which would differ in each render.
	all["keys"] = func(dicts ...map[string]any) []string {
		keys := []string{}
		for _, dict := range dicts {
			keys = append(keys, slices.Sorted(maps.Keys(dict))...)
		}
		r.made += len(keys) * itemSize
		return keys
	}
	all["values"] = func(dict map[string]any) []any {
		values := []any{}
		for _, key := range slices.Sorted(maps.Keys(dict)) {
			values = append(values, dict[key])
		}
		r.made += len(values) * itemSize
		return values
	}
	return all
}

// itemSize is what an item of a list or a map counts as.
const itemSize = 16

// guard holds a function to the limits. The result has the same signature, so that templates convert their arguments as
// they would for Helm. It can only fail by a panic, which text/template turns into an error.
func (r *run) guard(name string, original any) any {
	return wrap(original, func(args []any, call func() any) {
		if err := r.checkCall(name, args); err != nil {
			panic(err)
		}
		size := 0
		switch result := reflect.ValueOf(call()); result.Kind() {
		case reflect.String:
			size = result.Len()
		case reflect.Slice, reflect.Map:
			size = result.Len() * itemSize
		default:
		}
		if err := r.spend(size); err != nil {
			panic(err)
		}
	})
}

// wrap returns a function of the same type that has around call the original.
func wrap(original any, around func(args []any, call func() (result any))) any {
	function := reflect.ValueOf(original)
	invoke := function.Call
	if function.Type().IsVariadic() {
		invoke = function.CallSlice
	}
	return reflect.MakeFunc(function.Type(), func(in []reflect.Value) (out []reflect.Value) {
		args := make([]any, 0, len(in))
		for i, arg := range in {
			if i < len(in)-1 || !function.Type().IsVariadic() {
				args = append(args, arg.Interface())
				continue
			}
			for _, item := range arg.Seq2() {
				args = append(args, item.Interface())
			}
		}
		around(args, func() any {
			out = invoke(in)
			return out[0].Interface()
		})
		return out
	}).Interface()
}

// checkCall refuses a call that would exceed a limit before it returns.
func (r *run) checkCall(name string, args []any) error {
	for i, arg := range args {
		// dict prints its keys.
		if _, isText := arg.(string); !isText && (!collectors.Has(name) || name == "dict" && i%2 == 0) {
			if err := r.measure(arg); err != nil {
				return err
			}
		}
	}
	text := func(i int) string { return functions.Text(args[i]) }
	number := func(i int) int {
		if i >= len(args) {
			return 0
		}
		n, _ := args[i].(int)
		return n
	}
	switch name {
	case "indent", "nindent":
		return functions.CheckCall("nindent", args)
	case "printf":
		return cmp.Or(functions.CheckFormat(text(0)), checkJoined(args))
	case "repeat":
		return functions.Fits(number(0), len(text(1)))
	case "replace":
		return functions.Fits(strings.Count(text(2), text(0)), len(text(1)))
	case "join":
		return functions.Fits(lengthOf(args[1]), len(text(0)))
	case "uniq", "mustUniq":
		return functions.Fits(lengthOf(args[0]), lengthOf(args[0])/itemSize)
	case "until":
		return checkSequence(0, number(0), 1)
	case "untilStep":
		return checkSequence(number(0), number(1), number(2))
	case "seq":
		if len(args) == 3 {
			return checkSequence(number(0), number(2), number(1))
		}
		return checkSequence(number(0), number(1), 1)
	case "concat", "cat", "print", "println", "quote", "squote", "html", "js", "urlquery":
		return checkJoined(args)
	}
	return functions.CheckCall(name, args)
}

func lengthOf(value any) int {
	if v := reflect.ValueOf(value); v.Kind() == reflect.Slice || v.Kind() == reflect.String {
		return v.Len()
	}
	return 1
}

// checkSequence also keeps the numbers so small that no step can overflow, after which sprig would count for ever.
func checkSequence(start, end, step int) error {
	const maxNumber = 1 << 40
	if max(start, end, step) > maxNumber || min(start, end, step) < -maxNumber ||
		max(end-start, start-end)/max(step, -step, 1) > functions.MaxItems {
		return functions.ErrTooMany
	}
	return nil
}

func checkJoined(args []any) error {
	size := 0
	for _, arg := range args {
		size += lengthOf(arg)
	}
	if size > maxOutput {
		return errTooLarge
	}
	return nil
}

package chart

import (
	"errors"
	"reflect"
	"text/template"

	"github.com/phaseline/phaseline/internal/template/functions"
)

// set and merge change a map in place. They could make one hold itself, and the next function to walk it would overflow
// the stack, which no program survives. In a user's text they could also set what expose leaves out.

var (
	errHoldsItself = errors.New("the map would hold itself")
	errShared      = errors.New("the text of a value cannot change other values; work on a deepCopy")
)

func (r *run) mutators() template.FuncMap {
	all := template.FuncMap{
		"set": func(dict map[string]any, key string, value any) (map[string]any, error) {
			if r.mayNotChange(dict) {
				return nil, errShared
			}
			holdsDict := false
			err := eachMap(value, func(inner uintptr) { holdsDict = holdsDict || inner == addressOf(dict) })
			if err != nil || holdsDict {
				return nil, errors.Join(err, errHoldsItself)
			}
			dict[key] = value
			return dict, r.spend(len(key) + itemSize)
		},
		"unset": func(dict map[string]any, key string) (map[string]any, error) {
			if r.mayNotChange(dict) {
				return nil, errShared
			}
			delete(dict, key)
			return dict, nil
		},
	}
	for _, name := range []string{"merge", "mustMerge", "mergeOverwrite", "mustMergeOverwrite"} {
		all[name] = func(target map[string]any, sources ...map[string]any) (any, error) {
			return r.merge(name, target, sources)
		}
	}
	return all
}

// merge takes one source at a time. One that shares a map with the target is copied, so that no cycle can come of it.
func (r *run) merge(name string, target map[string]any, sources []map[string]any) (any, error) {
	for _, source := range sources {
		seen, overlaps, isShared := map[uintptr]bool{}, false, false
		note := func(inner uintptr) {
			overlaps = overlaps || seen[inner]
			seen[inner] = true
		}
		targetErr := eachMap(target, func(inner uintptr) {
			note(inner)
			isShared = isShared || r.shared[inner]
		})
		if err := errors.Join(targetErr, eachMap(source, note), r.spend(len(seen)*itemSize)); err != nil {
			return nil, err
		}
		if isShared && r.top().isFromTpl {
			return nil, errShared
		}
		if overlaps {
			copied, err := callOriginal("mustDeepCopy", source)
			if err != nil {
				return nil, err
			}
			source, _ = copied.(map[string]any)
		}
		merged, err := callOriginal(name, target, source)
		result, isMap := merged.(map[string]any)
		if !isMap {
			return merged, err
		}
		target = result
	}
	return target, nil
}

func (r *run) mayNotChange(dict map[string]any) bool {
	return r.top().isFromTpl && r.shared[addressOf(dict)]
}

// protect notes the maps of a file's context, if the input asks for that.
func (r *run) protect(context any) {
	if !r.ProtectsValues || r.shared[addressOf(context)] {
		return
	}
	if r.shared == nil {
		r.shared = map[uintptr]bool{}
	}
	_ = eachMap(context, func(inner uintptr) { r.shared[inner] = true }) // The values of a spec are within the limit.
}

func addressOf(dict any) uintptr { return reflect.ValueOf(dict).Pointer() }

// eachMap visits the maps in a value, once for each way that leads to them.
func eachMap(value any, visit func(address uintptr)) error {
	steps := 0
	var walk func(v reflect.Value)
	walk = func(v reflect.Value) {
		if v.Kind() == reflect.Interface {
			v = v.Elem()
		}
		if steps++; v.Kind() != reflect.Map && v.Kind() != reflect.Slice || v.IsNil() {
			return
		}
		if v.Kind() == reflect.Map {
			visit(v.Pointer())
		}
		if v.Type().Elem().Kind() != reflect.Interface {
			return
		}
		for _, item := range v.Seq2() {
			if walk(item); steps > functions.MaxSize {
				return
			}
		}
	}
	if walk(reflect.ValueOf(value)); steps > functions.MaxSize {
		return errTooLarge
	}
	return nil
}

// callOriginal calls one of sprig's functions with arguments that fit it.
func callOriginal(name string, args ...any) (any, error) {
	function := reflect.ValueOf(originals()[name])
	in := make([]reflect.Value, len(args))
	for i, arg := range args {
		if in[i] = reflect.ValueOf(arg); arg == nil {
			in[i] = reflect.Zero(function.Type().In(i))
		}
	}
	out := function.Call(in)
	err, _ := reflect.TypeAssert[error](out[len(out)-1])
	return out[0].Interface(), err
}

package language

import (
	"fmt"
	"maps"
	"slices"
)

// Structure is JSON data in which every string, and every key, is a template of its own.
type Structure struct {
	// One of these is set, unless the value is null.
	text    *Template
	fields  []field
	items   []*Structure
	literal any
}

type field struct {
	key   *Template
	value *Structure
}

// CompileStructure compiles the data that stands at path.
func CompileStructure(path string, value any) (s *Structure, err error) {
	s = &Structure{}
	switch value := value.(type) {
	case string:
		s.text, err = Compile(path, value)
	case map[string]any:
		s.fields = make([]field, len(value))
		for i, name := range slices.Sorted(maps.Keys(value)) {
			if s.fields[i].key, err = Compile(path+"."+name, name); err != nil {
				return nil, err
			}
			if s.fields[i].value, err = CompileStructure(path+"."+name, value[name]); err != nil {
				return nil, err
			}
		}
	case []any:
		s.items = make([]*Structure, len(value))
		for i, item := range value {
			if s.items[i], err = CompileStructure(fmt.Sprintf("%s[%d]", path, i), item); err != nil {
				return nil, err
			}
		}
	default:
		s.literal = value
	}
	return s, err
}

// Value executes a Structure. Each string becomes one string, whatever it holds. One that is missing as a whole
// is left out, and so is a null.
func (r *Run) Value(s *Structure, data map[string]any) (any, error) {
	switch {
	case s.text != nil:
		output, err := r.Execute(s.text, data)
		if err != nil || output.IsMissing() {
			return nil, err
		}
		return output.String(), nil
	case s.fields != nil:
		return r.fieldsOf(s, data)
	case s.items != nil:
		items := make([]any, 0, len(s.items))
		for _, item := range s.items {
			value, err := r.Value(item, data)
			if err != nil {
				return nil, err
			}
			if value != nil {
				items = append(items, value)
			}
		}
		return items, nil
	}
	return s.literal, nil
}

func (r *Run) fieldsOf(s *Structure, data map[string]any) (map[string]any, error) {
	fields := make(map[string]any, len(s.fields))
	for _, f := range s.fields {
		key, err := r.Execute(f.key, data)
		if err != nil {
			return nil, err
		}
		value, err := r.Value(f.value, data)
		if err != nil {
			return nil, err
		}
		if key.IsMissing() || value == nil {
			continue
		}
		if _, taken := fields[key.String()]; taken {
			return nil, fmt.Errorf("%s: %w", f.key.field, errSameKey)
		}
		fields[key.String()] = value
	}
	return fields, nil
}

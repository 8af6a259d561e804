// Package jsontree decodes, encodes and copies the content of an Unstructured: maps, slices, strings, booleans, nil,
// int64 and float64. Every request and every watch event passes through it, and encoding/json takes two to five times
// as long for this shape.
package jsontree

import (
	"encoding/json"
	"errors"
	"io"
	"strconv"
	"unicode/utf8"

	fastjson "github.com/segmentio/encoding/json"
)

var errNoObject = errors.New("the JSON is not an object")

// Decode parses an object as the API server would: whole numbers are int64. It is for JSON that a program has written,
// and does not check the commas and colons.
func Decode(data []byte) (map[string]any, error) {
	value, err := decodeValue(data)
	fields, isObject := value.(map[string]any)
	if err == nil && !isObject {
		return nil, errNoObject
	}
	return fields, err
}

// decodeValue goes by tokens, since the library's own Parse reads a value once more for each level that it is in.
func decodeValue(data []byte) (any, error) {
	d := decoder{fastjson.NewTokenizer(data)}
	defer d.Reset(nil)
	if err := d.advance(); err != nil {
		return nil, err
	}
	return d.value()
}

type decoder struct{ *fastjson.Tokenizer }

// advance moves to the next token that is no separator.
func (d decoder) advance() error {
	for d.Next() {
		if d.Delim != ',' && d.Delim != ':' {
			return nil
		}
	}
	if d.Err != nil {
		return d.Err
	}
	return io.ErrUnexpectedEOF
}

// value reads the value that starts at the current token.
func (d decoder) value() (any, error) {
	switch d.Kind().Class() {
	case fastjson.Object:
		return d.object()
	case fastjson.Array:
		return d.array()
	case fastjson.String:
		return string(d.String()), nil
	case fastjson.Bool:
		return d.Bool(), nil
	case fastjson.Null:
		return nil, nil
	default:
		if whole, err := strconv.ParseInt(string(d.Value), 10, 64); err == nil {
			return whole, nil
		}
		return strconv.ParseFloat(string(d.Value), 64)
	}
}

func (d decoder) object() (any, error) {
	fields := map[string]any{}
	for {
		err := d.advance()
		if err != nil || d.Delim == '}' {
			return fields, err
		}
		name := string(d.String())
		if err := d.advance(); err != nil {
			return nil, err
		}
		fields[name], err = d.value()
		if err != nil {
			return nil, err
		}
	}
}

func (d decoder) array() (any, error) {
	items := []any{}
	for {
		if err := d.advance(); err != nil || d.Delim == ']' {
			return items, err
		}
		item, err := d.value()
		if err != nil {
			return nil, err
		}
		items = append(items, item)
	}
}

// Append adds the JSON of a value to buffer, with the keys in order.
func Append(buffer []byte, value any) ([]byte, error) {
	return fastjson.Append(buffer, value, fastjson.SortMapKeys)
}

// Of returns a copy of any value, as it would come back from its JSON. Strings are shared with the value, so that
// many copies of a large Secret cost no more memory than one.
func Of(value any) (_ any, err error) {
	switch value := value.(type) {
	case nil, bool, int64:
		return value, nil
	case string:
		if utf8.ValidString(value) {
			return value, nil
		}
	case map[string]any:
		if value != nil && hasValidKeys(value) {
			return ofMap(value)
		}
	case []any:
		if value != nil {
			return ofSlice(value)
		}
	}
	data, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	return decodeValue(data)
}

func hasValidKeys(fields map[string]any) bool {
	for name := range fields {
		if !utf8.ValidString(name) {
			return false
		}
	}
	return true
}

func ofMap(fields map[string]any) (_ any, err error) {
	copied := make(map[string]any, len(fields))
	for name, field := range fields {
		copied[name], err = Of(field)
		if err != nil {
			return nil, err
		}
	}
	return copied, nil
}

func ofSlice(items []any) (_ any, err error) {
	copied := make([]any, len(items))
	for i, item := range items {
		copied[i], err = Of(item)
		if err != nil {
			return nil, err
		}
	}
	return copied, nil
}

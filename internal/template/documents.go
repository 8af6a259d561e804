package template

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	yaml "go.yaml.in/yaml/v3"

	"github.com/phaseline/phaseline/internal/kube/manifest"
)

var (
	toYAML = []string{"toYAML", "data.ToYAML"}
	// structural functions print YAML structure, not a scalar.
	structural = append([]string{"indent", "strings.Indent", "nindent"}, toYAML...)
	toJSON     = []string{
		"toJSON", "toJSONPretty", "data.ToJSON", "data.ToJSONPretty",
		"toJson", "toPrettyJson", "toRawJson", "mustToJson", "mustToPrettyJson", "mustToRawJson",
	}
	plainNumber = regexp.MustCompile(`^-?(0|[1-9]\d*)(\.\d+)?$`)

	errSameKey = errors.New("two keys of one map have become the same")
)

// Documents executes a template that gives YAML or JSON, and returns its documents, empty ones aside.
//
// The author's text is parsed with a placeholder for each action, and the outputs are put into the result. So
// an output stays inside its scalar, whatever it holds. Scalars keep their spelling: a number from an action comes as
// a json.Number, and a literal such as 0440 as a manifest.Plain.
func (r *Run) Documents(t *Template, data map[string]any) ([]any, error) {
	output, err := r.Execute(t, data)
	if err != nil {
		return nil, err
	}
	f := t.newForm(output)
	documents, err := f.parse(f.write(output, r.printed, r.skipped))
	r.gaps, r.omitted = f.gaps, f.omitted
	if err := r.concealParsed(output, err); err != nil {
		return nil, fmt.Errorf("%s: %w", t.field, err)
	}
	return documents, nil
}

// form is a text with placeholders, each made of the prefix, the index of its action, and a suffix.
type form struct {
	prefix string
	// shapes is nil for a text that is not to be kept.
	shapes *shapes
	// actions[0] is a missing value. absences has the same indexes.
	actions  []Segment
	absences [][]absence
	holes    []hole
	gaps     []Gap
	omitted  []Gap
	// blanks maps lines to empty actions without a placeholder.
	blanks  map[int]int
	fillers map[int]filler
	// room is the bytes that outputs may still add, since an alias can repeat one many times.
	room int
}

// The suffixes of a placeholder.
const (
	inText = "t"
	// alone is a whole unquoted scalar.
	alone = "a"
)

func (f *form) placeholder(index int) string { return f.prefix + strconv.Itoa(index) + inText }

func (f *form) addAction(action Segment, absences []absence) (index int) {
	f.actions = append(f.actions, action)
	f.absences = append(f.absences, absences)
	return len(f.actions) - 1
}

func (f *form) parse(text string) ([]any, error) {
	values, err := f.values(text)
	if err != nil {
		return nil, errors.New(regexp.MustCompile(f.prefix+`\d+[a-z]`).ReplaceAllString(err.Error(), "{{...}}"))
	}
	var documents []any
	for _, value := range values {
		if action, ok := f.soleAction(value); ok {
			manifests, err := manifest.SpelledValues([]byte(action.Text), MaxOutput, nil)
			if err != nil {
				return nil, err
			}
			documents = append(documents, manifests...)
			continue
		}
		value, _, err := f.fill([]any{len(documents)}, value)
		if err != nil {
			return nil, err
		}
		documents = append(documents, value)
	}
	return documents, nil
}

// mark notes which scalars were one unquoted action, which only the YAML nodes show.
func (f *form) mark(node *yaml.Node) {
	absences := f.holeAt(node)
	for _, inner := range node.Content {
		f.mark(inner)
	}
	f.markHole(node, absences)
	if node.Kind != yaml.ScalarNode || node.Style != 0 {
		return
	}
	if node.Value == "" {
		// Only an explicit null deletes in a patch. An empty value is missing.
		node.Tag, node.Value = "!!str", f.placeholder(f.addAction(f.actions[f.blanks[node.Line]], absences))
	}
	if len(absences) > 0 && slices.Contains([]string{"true", "false", "0"}, node.Value) {
		// It may be what toYAML has made of a missing value.
		printed := slices.DeleteFunc(absences, func(a absence) bool { return a.isBlock })
		node.Tag, node.Value = "!!str", f.placeholder(f.addAction(Segment{Text: node.Value}, printed))
	}
	if _, ok := f.soleAction(node.Value); ok {
		node.Value = strings.TrimSuffix(node.Value, inText) + alone
	}
}

// soleAction returns the action of a value that is one placeholder.
func (f *form) soleAction(value any) (Segment, bool) {
	text, _ := value.(string)
	if rest, ok := strings.CutPrefix(text, f.prefix); ok && rest != "" {
		if index, err := strconv.Atoi(rest[:len(rest)-1]); err == nil {
			return f.actions[index], true
		}
	}
	return Segment{}, false
}

func (f *form) fill(path []any, value any) (filled any, present bool, err error) {
	switch value := value.(type) {
	case string:
		return f.fillScalar(path, value)
	case map[string]any:
		filled, err = f.fillMap(path, value)
		return filled, true, err
	case []any:
		items := make([]any, 0, len(value))
		for _, item := range value {
			item, present, err := f.fill(append(path, len(items)), item)
			if err != nil {
				return nil, false, err
			}
			if present {
				items = append(items, item)
			}
		}
		return items, true, nil
	}
	return value, true, nil
}

func (f *form) fillMap(path []any, fields map[string]any) (map[string]any, error) {
	filled := make(map[string]any, len(fields))
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		key, named, keyErr := f.fillScalar(append(path, missingKey), name)
		value, present, err := f.fill(append(path, fmt.Sprint(key)), fields[name])
		if err := errors.Join(keyErr, err); err != nil {
			return nil, err
		}
		name = fmt.Sprint(key)
		if !named || !present {
			f.omitted = append(f.omitted, omission(path, name))
			continue
		}
		if _, taken := filled[name]; taken {
			return nil, errSameKey
		}
		filled[name] = value
	}
	return filled, nil
}

func (f *form) fillScalar(path []any, scalar string) (filled any, present bool, err error) {
	var absences []absence
	parts := strings.Split(scalar, f.prefix)
	for i, part := range parts[1:] {
		end := strings.IndexAny(part, inText+alone)
		index, _ := strconv.Atoi(part[:end])
		// Inside quotes, a filler is only text.
		if filler, isFiller := f.fillers[index]; isFiller && parts[0]+part[end+1:] == "" && len(parts) == 2 {
			f.gaps = append(f.gaps, filler.gaps(path)...)
			return nil, false, nil
		}
		f.room -= len(f.actions[index].Text)
		if f.room < 0 {
			return nil, false, errTooMuchOutput
		}
		parts[i+1] = f.actions[index].Text + part[end+1:]
		absences = append(absences, f.absences[index]...)
	}
	text := strings.Join(parts, "")
	action, isSole := f.soleAction(scalar)
	f.gaps = append(f.gaps, gapsAt(path, text, action.IsMissing, absences)...)
	if isSole && strings.HasSuffix(scalar, alone) {
		filled, err = typed(action)
		return filled, !action.IsMissing && filled != nil, err
	}
	return text, !action.IsMissing, nil
}

// typed returns the value of an action that is a whole unquoted scalar.
func typed(action Segment) (any, error) {
	switch text := action.Text; {
	case slices.Contains(toJSON, action.Function):
		return manifest.ExactJSON([]byte(text))
	case action.Function == "quote", action.Function == "strings.Quote":
		return strconv.Unquote(text)
	case action.Function == "squote", action.Function == "strings.Squote":
		return strings.ReplaceAll(text[1:len(text)-1], "''", "'"), nil
	case text == "true" || text == "false":
		return text == "true", nil
	case plainNumber.MatchString(text):
		return json.Number(text), nil
	}
	return action.Text, nil
}

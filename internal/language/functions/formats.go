package functions

import (
	"cmp"
	"encoding/base64"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/yaml"

	"github.com/phaseline/phaseline/internal/manifest"
)

var formats = table{
	"data.JSON":         parseJSON,
	"data.JSONArray":    parseJSON,
	"data.YAML":         parseYAML,
	"data.YAMLArray":    parseYAML,
	"data.CSV":          parseCSV,
	"data.CSVByRow":     parseCSVByRow,
	"data.ToJSON":       func(value any) (string, error) { return toJSON("", value) },
	"data.ToJSONPretty": toJSON,
	"data.ToYAML": func(value any) (string, error) {
		if value == nil {
			return "", nil
		}
		encoded, err := yaml.Marshal(value)
		return string(encoded), err
	},

	"jsonPath":            JSONPath,
	"kget":                func(env *Env, reference, path string) (string, error) { return env.Get(reference, path) },
	"parseMarkdownTables": parseMarkdownTables,
}

var encodings = table{
	"base64.Encode": func(s string) string { return base64.StdEncoding.EncodeToString([]byte(s)) },
	"base64.Decode": func(s string) (string, error) {
		decoded, err := base64.StdEncoding.DecodeString(strings.NewReplacer("-", "+", "_", "/").Replace(s))
		return string(decoded), err
	},
}

func parseJSON(s string) (any, error) {
	var value any
	err := utiljson.Unmarshal([]byte(cmp.Or(strings.TrimSpace(s), "null")), &value)
	return Clean(value), err
}

// parseYAML returns the first document that holds anything.
func parseYAML(s string) (any, error) {
	documents, err := manifest.Values([]byte(s), MaxSize, nil)
	return Clean(append(documents, nil)[0]), err
}

// parseCSV takes [DELIMITER] TEXT.
func parseCSV(args ...string) ([][]string, error) {
	options, subject, err := subjectLast(args, 1)
	if err != nil {
		return nil, err
	}
	reader := csv.NewReader(strings.NewReader(strings.TrimPrefix(subject, "\ufeff")))
	for _, delimiter := range options {
		reader.Comma, _ = utf8.DecodeRuneInString(delimiter)
	}
	return reader.ReadAll()
}

// parseCSVByRow takes [DELIMITER] [HEADER] TEXT. Without a header, the first row is one.
func parseCSVByRow(args ...string) ([]any, error) {
	options, subject, err := subjectLast(args, 2)
	if err != nil {
		return nil, err
	}
	delimiter := ","
	for i, option := range options {
		if i == 0 && utf8.RuneCountInString(option) == 1 {
			delimiter = option
		} else {
			subject = option + "\n" + subject
		}
	}
	rows, err := parseCSV(delimiter, subject)
	if err != nil || len(rows) == 0 {
		return nil, err
	}
	return mapList(rows[1:], func(row []string) any {
		fields := map[string]any{}
		for i, cell := range row {
			fields[rows[0][i]] = cell
		}
		return fields
	}), nil
}

func toJSON(indentation string, value any) (string, error) {
	const maxIndentation = 16
	if len(indentation) > maxIndentation {
		return "", fmt.Errorf("the indentation is over %d bytes", maxIndentation)
	}
	var encoded strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indentation)
	err := encoder.Encode(printable(value))
	return strings.TrimSuffix(encoded.String(), "\n"), err
}

// Select returns what stands at a GJSON path.
func Select(value any, path string) (gjson.Result, error) {
	// Modifiers and multipaths can double the data at each step of a path.
	const maxSteps = 8
	if strings.Count(path, ",")+strings.Count(path, "@") > maxSteps {
		return gjson.Result{}, errors.New("the path has too many modifiers and multipaths")
	}
	encoded, err := toJSON("", value)
	return gjson.Get(encoded, path), err
}

// JSONPath is Select as a string: JSON for maps and lists, and "" for nothing.
func JSONPath(value any, path string) (string, error) {
	found, err := Select(value, path)
	return found.String(), err
}

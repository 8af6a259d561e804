package conformance

import (
	"encoding/base64"
	"encoding/pem"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// Generated values differ from run to run, and so does all that is made of them.

// formsOf returns the ways in which templates write a generated value.
func formsOf(value string) (forms []string) {
	if moment, err := time.Parse(time.RFC3339Nano, value); err == nil {
		return []string{value, strconv.FormatInt(moment.Unix(), 10), moment.Format("20060102150405")}
	}
	parts := []string{value}
	if block, key := pem.Decode([]byte(value)); block != nil && len(key) > 0 {
		parts = []string{strings.TrimSuffix(value, string(key)), string(key)}
	}
	for _, part := range parts {
		encoded := base64.StdEncoding.EncodeToString([]byte(part))
		forms = append(forms, encoded, part, strings.ToLower(part), strings.ToUpper(part))
	}
	return forms
}

// isDistinct reports whether a text is unlikely to be part of another by chance.
func isDistinct(text string) bool {
	const minDigits, minMixed = 8, 5
	return len(text) >= minDigits || len(text) >= minMixed && strings.Trim(text, "0123456789") != ""
}

// digests matches a checksum, and the end of the name of a Job that runs once. Both stand for content that is compared.
var digests = regexp.MustCompile(`\b[0-9a-f]{16,}\b`)

// steady masks a text that may hold the name of an object.
func (w *witness) steady(text string) string {
	if len(w.generated) > 0 {
		text, _ = withoutTexts(digests.ReplaceAllString(text, "*"), w.generated).(string)
	}
	return w.masks.steady(text)
}

// withoutTexts masks them in all strings of a JSON value, which it changes.
func withoutTexts(value any, texts []string) any {
	switch value := value.(type) {
	case string:
		for _, text := range texts {
			if isDistinct(text) || text == value {
				value = strings.ReplaceAll(value, text, "(generated)")
			}
		}
		return value
	case map[string]any:
		for key, field := range value {
			value[key] = withoutTexts(field, texts)
		}
	case []any:
		for i, item := range value {
			value[i] = withoutTexts(item, texts)
		}
	}
	return value
}

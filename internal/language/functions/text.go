package functions

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gosimple/slug"
)

var text = table{
	"contains":  strings.Contains,
	"hasPrefix": strings.HasPrefix,
	"hasSuffix": strings.HasSuffix,
	"trim":      strings.Trim,
	"split":     strings.Split,
	"splitN":    strings.SplitN,

	"strings.Contains":   func(part, s string) bool { return strings.Contains(s, part) },
	"strings.HasPrefix":  func(prefix, s string) bool { return strings.HasPrefix(s, prefix) },
	"strings.HasSuffix":  func(suffix, s string) bool { return strings.HasSuffix(s, suffix) },
	"strings.Split":      func(separator, s string) []string { return strings.Split(s, separator) },
	"strings.SplitN":     func(separator string, n int, s string) []string { return strings.SplitN(s, separator, n) },
	"strings.Trim":       func(cutset, s string) string { return strings.Trim(s, cutset) },
	"strings.TrimPrefix": func(prefix, s string) string { return strings.TrimPrefix(s, prefix) },
	"strings.TrimSuffix": func(suffix, s string) string { return strings.TrimSuffix(s, suffix) },
	"strings.TrimSpace":  strings.TrimSpace,
	"strings.ToUpper":    strings.ToUpper,
	"strings.ToLower":    strings.ToLower,
	"strings.Trunc":      truncate,
	"strings.ReplaceAll": replaceAll,
	"strings.Repeat":     repeat,
	"strings.Indent":     indent,
	"strings.Quote":      func(value any) string { return strconv.Quote(Text(value)) },
	"strings.Squote":     func(value any) string { return "'" + strings.ReplaceAll(Text(value), "'", "''") + "'" },
	"strings.ShellQuote": shellQuote,
	"strings.Slug":       slug.Make,
	"strings.SnakeCase":  func(s string) string { return recase(s, strings.ToLower, "_") },
	"strings.KebabCase":  func(s string) string { return recase(s, strings.ToLower, "-") },
	"strings.CamelCase":  func(s string) string { return recase(s, capitalize, "") },
	"strings.RuneCount":  func(parts ...string) int { return utf8.RuneCountInString(strings.Join(parts, "")) },
}

func truncate(length int, s string) string {
	if length < 0 || length >= len(s) {
		return s
	}
	return strings.ToValidUTF8(s[:length], "")
}

func replaceAll(old, replacement, s string) (string, error) {
	if err := fits(strings.Count(s, old), len(replacement)); err != nil {
		return "", err
	}
	return strings.ReplaceAll(s, old, replacement), nil
}

func repeat(count int, s string) (string, error) {
	if err := fits(count, len(s)); err != nil {
		return "", err
	}
	return strings.Repeat(s, count), nil
}

// indent takes [WIDTH] [PADDING] TEXT, and leaves empty lines alone.
func indent(args ...any) (string, error) {
	options, subject, err := subjectLast(args, 2)
	if err != nil {
		return "", err
	}
	width, padding, s := 1, " ", Text(subject)
	for i, option := range options {
		if _, isText := option.(string); isText && i == len(options)-1 {
			padding = Text(option)
		} else {
			width = int(orZero(option).whole)
		}
	}
	if padding, err = repeat(width, padding); cmp.Or(err, fits(strings.Count(s, "\n")+1, len(padding))) != nil {
		return "", errTooLarge
	}

	var indented strings.Builder
	for line := range strings.Lines(s) {
		if line != "\n" {
			indented.WriteString(padding)
		}
		indented.WriteString(line)
	}
	return indented.String(), nil
}

// shellQuote quotes a value, or each item of a list, as one word of a POSIX shell.
func shellQuote(value any) string {
	words, err := toList(value)
	if err != nil || value == nil {
		words = []any{value}
	}
	return strings.Join(mapList(words, func(word any) string { return "'" + strings.ReplaceAll(Text(word), "'", `'"'"'`) + "'" }), " ")
}

var word = regexp.MustCompile(`[\pL\pN]+`)

// recase joins the words of s. The very first letter keeps its case.
func recase(s string, change func(string) string, separator string) string {
	words := word.FindAllString(s, -1)
	if len(words) == 0 {
		return ""
	}
	joined := []rune(strings.Join(mapList(words, change), separator))
	joined[0], _ = utf8.DecodeRuneInString(words[0])
	return string(joined)
}

func capitalize(s string) string {
	first, size := utf8.DecodeRuneInString(s)
	return string(unicode.ToTitle(first)) + s[size:]
}

package functions

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/Masterminds/goutils"
	"github.com/gosimple/slug"
)

var text = table{
	"contains":  strings.Contains,
	"hasPrefix": strings.HasPrefix,
	"hasSuffix": strings.HasSuffix,
	"trim":      strings.Trim,
	"split":     strings.Split,
	"splitN":    strings.SplitN,

	"strings.SplitN":     func(separator string, n int, s string) []string { return strings.SplitN(s, separator, n) },
	"strings.TrimSpace":  strings.TrimSpace,
	"strings.ToUpper":    strings.ToUpper,
	"strings.ToLower":    strings.ToLower,
	"strings.Trunc":      truncate,
	"strings.Abbrev":     abbreviate,
	"strings.WordWrap":   wrapWords,
	"strings.Sort":       func(items []any) []string { return slices.Sorted(slices.Values(mapList(items, toString))) },
	"strings.ReplaceAll": replaceAll,
	"strings.Repeat":     repeat,
	"strings.Indent":     indent,
	"strings.Quote":      func(value any) string { return strconv.Quote(toString(value)) },
	"strings.Squote":     func(value any) string { return "'" + strings.ReplaceAll(toString(value), "'", "''") + "'" },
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

// abbreviate takes [OFFSET] WIDTH TEXT.
func abbreviate(first int, args ...string) (string, error) {
	options, s, err := splitLast(args, 1)
	if err != nil {
		return "", errors.New("it takes [OFFSET] WIDTH TEXT")
	}
	offset, width := 0, first
	if len(options) > 0 {
		offset, width = first, int(toInt(options[0]))
	}
	// A narrower width has no room for the dots.
	const minWidth = 4
	if len(s) <= width || width < minWidth {
		return s, nil
	}
	return goutils.AbbreviateFull(s, offset, width)
}

// wrapWords takes [WIDTH] [BREAK] TEXT, and never breaks a word.
func wrapWords(args ...any) (string, error) {
	options, input, err := splitLast(args, 2)
	if err != nil {
		return "", err
	}
	width, lineBreak := countAndText(options, 0, "")
	width = cmp.Or(width, 80)
	lineBreak = cmp.Or(lineBreak, "\n")
	s := toString(input)
	// Two lines together are longer than the width.
	if err := Fits(min(strings.Count(s, " "), 2*len(s)/max(width, 1)), len(lineBreak)); err != nil {
		return "", err
	}
	return goutils.WrapCustom(s, width, lineBreak, false), nil
}

// countAndText reads the options [COUNT] [TEXT], with their defaults.
func countAndText(options []any, count int, text string) (int, string) {
	for i, option := range options {
		if s, isText := option.(string); isText && i == len(options)-1 {
			text = s
		} else {
			count = int(toInt(option))
		}
	}
	return count, text
}

func replaceAll(old, replacement, s string) (string, error) {
	if err := Fits(strings.Count(s, old), len(replacement)); err != nil {
		return "", err
	}
	return strings.ReplaceAll(s, old, replacement), nil
}

func repeat(count int, s string) (string, error) {
	if err := Fits(count, len(s)); err != nil {
		return "", err
	}
	return strings.Repeat(s, count), nil
}

// indent takes [WIDTH] [PADDING] TEXT, and leaves empty lines alone.
func indent(args ...any) (string, error) {
	options, input, err := splitLast(args, 2)
	if err != nil {
		return "", err
	}
	width, padding := countAndText(options, 1, " ")
	s := toString(input)
	padding, err = repeat(width, padding)
	if err != nil || Fits(strings.Count(s, "\n")+1, len(padding)) != nil {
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

// shellQuote makes one POSIX shell word of each item.
func shellQuote(value any) string {
	words, err := toList(value)
	if err != nil || value == nil {
		words = []any{value}
	}
	quote := func(word any) string { return "'" + strings.ReplaceAll(Text(word), "'", `'"'"'`) + "'" }
	return strings.Join(mapList(words, quote), " ")
}

var word = regexp.MustCompile(`[\pL\pN]+`)

// recase keeps the case of the first letter.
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

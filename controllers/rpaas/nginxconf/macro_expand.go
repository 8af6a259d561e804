package nginxconf

import (
	"fmt"
	"slices"
	"strings"
)

// maxWarnings keeps a status small.
const maxWarnings = 10

// expandMacros replaces each line that is a macro. One that cannot be read stays, with a warning.
func expandMacros(text string) (Config, error) {
	if len(text) > MaxSize {
		return Config{}, errTooLarge
	}
	// To nginx, a macro looks like any directive. What stands after a fault counts as in a location.
	directives, _ := parse(text)
	inServer := map[int]bool{}
	markServerLines(directives, inServer)

	var expanded strings.Builder
	var warnings []string
	for i, line := range strings.SplitAfter(text, "\n") {
		if indent, name, rest, found := macroIn(line); found {
			if given, err := macros[name].read(rest); err != nil {
				warnings = addWarning(warnings, fmt.Sprintf("the macro %s is left as it is: %v", name, err))
			} else {
				c := &call{writer: writer{indent: indent}, values: given, inLocation: !inServer[i+1]}
				macros[name].expand(c)
				if c.err != nil {
					return Config{}, c.err
				}
				line = c.text.String()
			}
		}
		expanded.WriteString(line)
		if expanded.Len() > MaxSize {
			return Config{}, errTooLarge
		}
	}
	return Config{Text: expanded.String(), Warnings: warnings}, nil
}

func addWarning(warnings []string, warning string) []string {
	if len(warnings) == maxWarnings || slices.Contains(warnings, warning) {
		return warnings
	}
	return append(warnings, warning)
}

// markServerLines notes the lines of the directives that stand directly in a server.
func markServerLines(directives []directive, lines map[int]bool) {
	for _, d := range directives {
		if d.words[0] != "server" {
			markServerLines(d.block, lines)
			continue
		}
		for _, inner := range d.block {
			lines[inner.line] = true
		}
	}
}

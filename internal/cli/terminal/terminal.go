// Package terminal prints text in colour, with the control characters that others wrote removed, or JSON.
package terminal

import (
	"encoding/json"
	"io"
	"os"
	"strings"
	"unicode"

	"golang.org/x/term"
)

// Colour is the parameter of an escape sequence. The zero value is none.
type Colour string

// The colours.
const (
	Bold   Colour = "1"
	Dim    Colour = "2"
	Red    Colour = "31"
	Green  Colour = "32"
	Yellow Colour = "33"
)

// Clear empties the screen.
const Clear = "\x1b[H\x1b[2J"

// Painter returns one line of text in a colour, with a space for each control character.
type Painter func(colour Colour, line string) string

// Is reports whether out is a terminal.
func Is(out io.Writer) bool {
	file, ok := out.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

// PainterFor uses colour only on a terminal, and not if NO_COLOR is set.
func PainterFor(out io.Writer) Painter {
	coloured := Is(out) && os.Getenv("NO_COLOR") == ""
	return func(colour Colour, line string) string {
		line = Plain(line)
		if !coloured || colour == "" {
			return line
		}
		return "\x1b[" + string(colour) + "m" + line + "\x1b[0m"
	}
}

// Plain returns text with a space for each control character.
func Plain(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

// PrintJSON prints content indented, as every command's -o json does.
func PrintJSON(out io.Writer, content any) error {
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(content)
}

// JSON returns what PrintJSON prints.
func JSON(content any) (string, error) {
	var text strings.Builder
	err := PrintJSON(&text, content)
	return text.String(), err
}

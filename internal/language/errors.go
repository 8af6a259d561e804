package language

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// position matches what text/template puts before a cause. It quotes the rewritten action, which nobody wrote.
var position = regexp.MustCompile(`(?s)^template: ([\w-]+):(\d+)(?::\d+)?: (?:executing ".*?" at <.*?>: )?`)

// hookError is the failure of a function or a limit, as opposed to one of text/template.
type hookError struct{ error }

func (t *Template) explain(err error) error {
	message, line := err.Error(), 1
	if match := position.FindStringSubmatch(message); match != nil {
		line, _ = strconv.Atoi(match[2])
		message = message[len(match[0]):]
	}
	if hook, ok := errors.AsType[hookError](err); ok {
		return t.at(line, hook.error)
	}
	return t.at(line, errors.New(message))
}

func (t *Template) at(line int, cause error) error {
	if strings.Contains(strings.TrimSpace(t.text), "\n") {
		return fmt.Errorf("%s: line %d: %w", t.field, line, cause)
	}
	return fmt.Errorf("%s: %w", t.field, cause)
}

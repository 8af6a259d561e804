package redact_test

import (
	"encoding/base64"
	"testing"

	"github.com/phaseline/phaseline/internal/redact"
	. "github.com/phaseline/phaseline/test/harness"
)

func TestEveryFormOfAValueIsMasked(t *testing.T) {
	encode := func(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }
	var secrets redact.Secrets
	secrets.Learn(Object(t, "{apiVersion: v1, kind: Secret, data: {long: %s, short: %s}}", encode("pass\"word\n"), encode("at")))
	secrets.Learn(Object(t, "{apiVersion: v1, kind: ConfigMap, data: {public: open}}"))
	for text, want := range map[string]string{
		"got pass\"word.":          "got ***.",
		`got "pass\"word\n"`:       `got "***"`,
		encode("pass\"word\n"):     "***",
		`"at" is not open at data`: "*** is not open at data",
	} {
		Must(t, Same(want, secrets.Mask(text)))
	}
}

package template_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	. "github.com/phaseline/phaseline/internal/harness"
	"github.com/phaseline/phaseline/internal/kube/object"
	"github.com/phaseline/phaseline/internal/template"
)

func documents(tb testing.TB, text string, data map[string]any) ([]any, error) {
	tb.Helper()
	compiled, err := template.Compile("field", text)
	if err != nil {
		return nil, err
	}
	return newRun(tb).Documents(compiled, data)
}

func asJSON(tb testing.TB, value any) string {
	tb.Helper()
	encoded, err := json.Marshal(value)
	Must(tb, err)
	return string(encoded)
}

func TestDocumentsFollowTheThreeRules(t *testing.T) {
	for text, want := range map[string]string{
		"a: {{ .count }}\nb: {{ .half }}\nc: {{ true }}\nd: '{{ .count }}'\ne: x{{ .count }}": "" +
			`[{"a":16,"b":0.5,"c":true,"d":"16","e":"x16"}]`,
		`[{{ "007" }}, {{ "1e3" }}, {{ "yes" }}, {{ "null" }}, {{ "[1]" }}, {{ "1.10" }}, no]`: "" +
			`[["007","1e3","yes","null","[1]",1.10,false]]`,
		"a: {{ quote .count }}\nb: {{ squote .text }}\nc: {{ .pairs | toJSON }}\nd: '{{ toJson 1 }}'": "" +
			`[{"a":"16","b":"it's","c":{"a":{"b":2},"z":1},"d":"1"}]`,
		"a:\n{{ .pairs | toYAML | indent 2 }}\nb: {{- .pairs.a | toYaml | nindent 2 }}": `error`,
		"a:\n{{ .pairs | toYAML | indent 2 }}\nb: {{- .pairs.a | toYAML | nindent 2 }}": "" +
			`[{"a":{"a":{"b":2},"z":1},"b":{"b":2}}]`,
		"{{ \"a: 1\\n---\\nb: 2\" }}\n---\n# none\n---\n{{ .no }}\n---\n{{ toJSON .pairs.a }}": "" +
			`[{"a":1},{"b":2},{"b":2}]`,
		"a: {{ .no }}\nb: '{{ .no }}'\nc: {{ .empty }}\nd: \"{{ .empty }}\"\ne: x{{ .no }}\nf: null": "" +
			`[{"c":"","d":"","e":"x","f":null}]`,
		"{{ .empty }}\na: {{ .no }}\n  b: 1\n{{ .no }}c:\n- {{ .no }}\n- 1":     `[{"a":{"b":1},"c":[1]}]`,
		"{{ .count }}: a\n# {{ .text }}\nb: |\n  {{ .text }}\n  {{ .count }}\n": `[{"16":"a","b":"it's\n16\n"}]`,
		"\ufeffa: {{ .count }}\r\nb: {{ .no }}\r\n":                             `[{"a":16}]`,
		"[\n\t{\"a\": \"{{ .text }}\", \"b\": {{ .count }}}\n]":                 `[[{"a":"it's","b":16}]]`,
		"a: [{{ .empty }}, b]\nc: {{ .empty }}@h\nd: {{ .no }}-{{ .no }}\ne: {{ .empty }}#x": "" +
			`[{"a":["","b"],"c":"@h","d":"-","e":"#x"}]`,
		"{a: {{ .empty }}, b: {{ .no }}, c: }\n---\nd: 1{{ assert true }}\ne: {{ .no }} 'x'": "" +
			`[{"a":""},{"d":1,"e":"x"}]`,
		"a:\n  {{ if .no }}b: 1{{ end }}\nc: {{ toJSON .no }}\nd:\n{{ .no | toYAML | indent 2 }}\ne: ~": `[{"e":null}]`,
		"{{ \"a\" }}: 1\na: 2": `error`,
	} {
		got, err := documents(t, text, sample(t))
		if want == "error" {
			Must(t, Mentions(fmt.Sprint(err), "field: "))
		} else if err != nil || asJSON(t, got) != want {
			t.Errorf("%q: want %s, got %s, %v", text, want, asJSON(t, got), err)
		}
	}
}

func TestAnAliasCannotMultiplyAnOutput(t *testing.T) {
	_, err := documents(t, `[&a '{{ repeat 1000000 "x" }}', *a, *a, *a, *a]`, nil)
	Must(t, Mentions(fmt.Sprint(err), "4 MiB"))
}

func TestAStructureOmitsWhatIsMissingAndKeepsWhatIsEmpty(t *testing.T) {
	compiled, err := template.CompileStructure("spec",
		Object(t, `{kind: K, gone: "{{ .no }}", empty: "{{ .empty }}", part: "a{{ .no }}", "{{ .no }}": x,
		list: ["{{ .no }}", "{{ .count }}", 1, {}], "{{ .kind }}-key": null, "{{ .text }}": true}`).Object)
	Must(t, err)
	value, err := newRun(t).Value(compiled, sample(t))
	Must(t, err)
	Must(t, Same(`{"empty":"","it's":true,"kind":"K","list":["16",1,{}],"part":"a"}`, asJSON(t, value)))

	_, err = template.CompileStructure("spec", map[string]any{"a": []any{"{{ if .a }}", "{{ end }}"}})
	Must(t, Mentions(fmt.Sprint(err), "spec.a[0]: unexpected EOF"))
}

// staysText holds each way of writing a value against the structure that it has to give.
func staysText(tb testing.TB, v string) error {
	tb.Helper()
	data := map[string]any{"v": v}
	parsed, err := documents(tb, `
plain: {{ .v }}
inside: a{{ .v }}z
double: "{{ .v }}"
single: '{{ .v }}'
quoted: {{ quote .v }}
squoted: {{ squote .v }}
json: {{ toJSON .v }}
block: |
  a{{ .v }}
flow: ["{{ .v }}", {k: a{{ .v }}}] # {{ .v }}
keys: {k{{ .v }}: 1}
`, data)
	if err != nil || len(parsed) != 1 {
		return fmt.Errorf("%d documents: %w", len(parsed), err)
	}
	got, _ := parsed[0].(map[string]any)
	// A plain number or boolean takes its type, and keeps its spelling.
	got["plain"] = fmt.Sprint(got["plain"])

	structure, err := template.CompileStructure("spec", map[string]any{"k{{ .v }}": []any{"{{ .v }}"}})
	Must(tb, err)
	got["structure"], err = newRun(tb).Value(structure, data)
	Must(tb, err)

	body, err := execute(tb, `{"a\"": "<{{ .v }}>", "b": {{ toJSON .v }}}`, data)
	Must(tb, err)
	var decoded any
	if err := json.Unmarshal([]byte(body.JSON()), &decoded); err != nil {
		return err
	}
	address, err := execute(tb, `{{ "https://a.test" }}/b/{{ .v }}/c?d={{ .v }}&e={{ urlquery .v }}&f=1`, data)
	Must(tb, err)
	target, err := url.Parse(address.URL())
	if err != nil {
		return err
	}
	got["body"], got["url"] = decoded,
		[]any{target.Host, target.Path, strings.Count(target.EscapedPath(), "/"), target.Query()}

	return Same(map[string]any{
		"plain": v, "inside": "a" + v + "z", "double": v, "single": v, "quoted": v, "squoted": v, "json": v,
		"block": "a" + v + "\n",
		"flow":  []any{v, map[string]any{"k": "a" + v}}, "keys": map[string]any{"k" + v: int64(1)},
		"structure": map[string]any{"k" + v: []any{v}}, "body": map[string]any{`a"`: "<" + v + ">", "b": v},
		"url": []any{"a.test", "/b/" + v + "/c", 3, url.Values{"d": {v}, "e": {v}, "f": {"1"}}},
	}, got)
}

var awkward = []string{
	`"`, `'`, "\n", "\r\n", "\t", " ", "#", " #", "---", "\n---\n", "...", "{{", "}}", "{{ .v }}", ": ", "\nevil: true",
	"- ", "|", ">", "&a", "*a", "!!int ",
	"[", "]", "{", "}", ",", `\`, `\n`, "%", "/", "?", "&", "=", "null", "~", "true", "no", "0", "007", "1.10", "1e3",
	"\x00", "\u0085", "\u2028", "\ufeff", "é", "🙂", "<<",
}

func TestTextStaysText(t *testing.T) {
	Must(t, flag.Set("rapid.seed", "1"))
	Must(t, flag.Set("rapid.checks", "1000"))
	rapid.Check(t, func(r *rapid.T) {
		value := strings.Join(rapid.SliceOfN(rapid.OneOf(rapid.SampledFrom(awkward), rapid.StringN(0, 3, -1)), 0,
			5).Draw(r, "parts"), "")
		if err := staysText(t, value); err != nil {
			r.Fatal(err)
		}
	})
}

func FuzzTextStaysText(f *testing.F) {
	for _, seed := range awkward {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, value string) {
		// Text from the API server is always UTF-8.
		if utf8.ValidString(value) {
			Must(t, staysText(t, value))
		}
	})
}

func FuzzDocuments(f *testing.F) {
	for _, seed := range []string{
		"a: {{ .count }}", "? {{ .no }}\n: &a {{ .text }}\nb: *a", "{{ .text }}{{ .count }}",
		"- !!binary {{ .text }}", `"\{{ .text }}"`, "{{ quote .no }}: {{ squote .no }}",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		parsed, err := documents(t, text, sample(t))
		Must(t, Expect(err == nil ||
			strings.HasPrefix(err.Error(), "field: "), "the error does not name the field: %v", err))
		Must(t, Expect(!placeholder.MatchString(fmt.Sprint(parsed, err)) ||
			placeholder.MatchString(text), "a placeholder is left in %v, %v", parsed, err))
	})
}

var placeholder = regexp.MustCompile(`p[A-Z2-7]{26}\d+[at]`)

func TestATemplateGivesEachSourceWhatAFreshOneWould(t *testing.T) {
	const text = "name: {{ .name }}\nfixed: {a: [1]}\n{{ if .more }}more: x{{ .more }}{{ end }}\n" +
		"items:\n{{ range .items }}- {{ . }}\n{{ end }}"
	Must(t, flag.Set("rapid.seed", "1"))
	reused, err := template.Compile("field", text)
	Must(t, err)
	scalars := rapid.SampledFrom([]any{nil, "", "a", "true", "1", "a: b", "&x", "\n- 1", int64(7), false})
	rapid.Check(t, func(r *rapid.T) {
		data := map[string]any{
			"name": scalars.Draw(r, "name"), "more": scalars.Draw(r, "more"),
			"items": rapid.SliceOfN(scalars, 0, 20).Draw(r, "items"),
		}
		want, wantErr := documents(t, text, data)
		got, err := newRun(t).Documents(reused, data)
		if asJSON(t, got) != asJSON(t, want) || fmt.Sprint(err) != fmt.Sprint(wantErr) {
			r.Fatalf("want %v, %v, got %v, %v", want, wantErr, got, err)
		}
		// A result is its caller's, so this must not reach the next one.
		for _, document := range got {
			clear(object.Field[map[string]any](document, "fixed"))
		}
	})
}

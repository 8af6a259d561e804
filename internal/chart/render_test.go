package chart_test

import (
	"crypto/rand"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"helm.sh/helm/v4/pkg/chart/common"
	"helm.sh/helm/v4/pkg/chart/common/util"
	"helm.sh/helm/v4/pkg/engine"

	"github.com/phaseline/phaseline/internal/chart"
	"github.com/phaseline/phaseline/internal/chart/charttest"
	"github.com/phaseline/phaseline/internal/engine/outcome"
	"github.com/phaseline/phaseline/internal/template/catalog"
)

const printsOut = "apiVersion: v1\nkind: ConfigMap\ntext: {{ include \"out\" . | toJson }}"

func input(tb testing.TB, values map[string]any) chart.Input {
	tb.Helper()
	capabilities, err := chart.CapabilitiesOf(&catalog.Server{})
	if err != nil {
		tb.Fatal(err)
	}
	return chart.Input{Values: values, Capabilities: capabilities}
}

// asUser passes a text through tpl, as a chart does with a value.
func asUser(tb testing.TB, text string, edit func(*chart.Input)) (string, error) {
	tb.Helper()
	c := charttest.Load(tb, map[string]string{
		"values.yaml":      "{hidden: {on: false}, list: [1, 2]}",
		"templates/a.yaml": `{{ define "out" }}{{ tpl .Values.text . }}{{ end }}` + printsOut,
	})
	in := input(tb, map[string]any{"text": text})
	edit(&in)
	out, err := c.Render(tb.Context(), in)
	if err != nil {
		return "", err
	}
	return fmt.Sprint(out.Manifests[0].Object["text"]), nil
}

func TestInstrumentedTemplatesPrintWhatHelmDoes(t *testing.T) {
	for _, body := range []string{
		`a {{- 1.50 }} {{ 0x10 -}}  b {{/* c */}} {{ 'x' }} {{ "{{" }}`,
		`{ {{- "a" }}} { {{- /* b */ -}} {c`,
		`{{ .Values.none }}|{{ .Values.none | quote }}|{{ .Values.none | toYaml }}|{{ toJson .Values.none }}`,
		`{{ .Capabilities.KubeVersion }} {{ .Capabilities.KubeVersion.Version }} {{ (semver "1.2.3").Minor }}`,
		`{{ range $i, $x := .Values.list }}{{ if eq $i 0 }}{{ continue }}{{ else if eq $x "c" }}{{ break }}{{ end }}` +
			`{{ $x }}{{ else }}none{{ end }}{{ range .Values.none }}a{{ else }}b{{ end }}{{ range 2 }}{{ . }}{{ end }}`,
		`{{ with .Values.none }}a{{ else with .Values.map }}{{ range $k, $v := . }}{{ $k }}={{ $v }}{{ end }}{{ end }}`,
		`{{ $a := 1 }}{{ $a = add $a .Values.number }}{{ $a }} {{ .Values.number }} {{ eq .Values.none .Values.none }}`,
		`{{ block "inner" .Values.map }}{{ .a }}{{ end }}{{ template "inner" dict "a" 2 }}{{ template "empty" }}`,
		`{{ $ | tpl "{{ define \"x\" }}{{ .Values.number }}{{ end }}{{ tpl \"{{ include \\\"x\\\" . }}\" . }}" }}`,
		`{{ $d := dict }}{{ $_ := mergeOverwrite $d .Values.map (dict "b" (dict "c" 3)) $d }}{{ toYaml $d }}`,
		`{{ $_ := set .Values "new" 1 }}{{ $_ = unset .Values "list" }}{{ toJson .Values }}`,
		`{{ printf "%5s|%d" "a" 1 }} {{ until 3 }} {{ seq 5 -2 1 }}`,
		`{{ concat (list 1) (list 2) | join "," | indent 2 }}`,
		`{{ date "2006" 0 }} {{ and false (fail "no") }}`,
		`{{ getHostByName "localhost" }} {{ lookup "v1" "Pod" "a" "b" }}`,
	} {
		c := charttest.Load(t, map[string]string{
			"values.yaml":       "{number: 1000000, list: [a, b, c, d], map: {b: {d: 4}, a: 1}}",
			"templates/_a.tpl":  `{{ define "empty" }}kept{{ end }}`,
			"templates/a.yaml":  `{{ define "empty" }}{{ end }}` + printsOut,
			"templates/_in.tpl": `{{ define "out" }}` + body + `{{ end }}`,
		})
		in := input(t, nil)
		values, err := util.ToRenderValues(c.Root, nil, common.ReleaseOptions{}, in.Capabilities)
		if err != nil {
			t.Fatal(err)
		}
		texts, helmErr := engine.Render(c.Root, values)
		want, parseErr := chart.ParseManifests("app/templates/a.yaml", texts["app/templates/a.yaml"])
		got, err := c.Render(t.Context(), in)
		if err := errors.Join(helmErr, parseErr, err); err != nil {
			t.Fatalf("%s: %v", body, err)
		}
		if diff := cmp.Diff(want, got.Manifests); diff != "" {
			t.Errorf("%s (-helm +ours):\n%s", body, diff)
		}
	}
}

func TestAUsersTextEndsWithinTheLimits(t *testing.T) {
	const doubled = `{{ $l := list 1 }}{{ range 60 }}{{ $l = list $l $l }}{{ end }}`
	for text, cause := range map[string]string{
		`{{ range 1000000000000 }}{{ end }}`:                                 "100000 items",
		`{{ until 1000000000 }}`:                                             "100000 items",
		`{{ untilStep 0 9223372036854775807 9223372036854775806 }}`:          "100000 items",
		`{{ repeat 1000000000 "x" }}`:                                        "over the limit",
		`{{ "x" | indent 1000000000 }}`:                                      "over the limit",
		`{{ printf "%999999999d" 1 }}`:                                       "over the limit",
		`{{ randAlpha 1000000000 }}`:                                         "over the limit",
		`{{ $s := "x" }}{{ range 99 }}{{ $s = b64enc $s }}{{ end }}`:         "MiB",
		`{{ $s := repeat 999999 "x" }}{{ range 999 }}{{ $s }}{{ end }}`:      "MiB",
		`{{ $l := until 99 }}{{ range 99 }}{{ $l = concat $l $l }}{{ end }}`: "MiB",
		doubled + `{{ toYaml $l }}`:                                          "holds itself",
		doubled + `{{ eq $l $l }}`:                                           "holds itself",
		`{{ $d := dict }}{{ $_ := set $d "a" (list $d) }}`:                   "hold itself",
		`{{ tpl .Values.text . }}`:                                           "deeper than the limit",
		`{{ define "a" }}{{ template "a" }}{{ end }}{{ template "a" }}`:      "deeper than the limit",
		`{{ range 3000 }}{{ uuidv4 }}{{ end }}`:                              "2000 values",
		`{{ range 99 }}{{ genPrivateKey "ed25519" }}{{ end }}`:               "keys and hashes",
		strings.Repeat("{{ if 1 }}", 300) + strings.Repeat("{{ end }}", 300): "nested deeper",
		`{{ _probeLeave }}`:                                                  "not defined",
		`{{ fail (until 1000000) }}`:                                         `for "{{ fail (until 1000000) }}"`,
		`{{ env "HOME" }}`:                                                   "not defined",
	} {
		if _, err := asUser(t, text, func(*chart.Input) {}); !strings.Contains(fmt.Sprint(err), cause) {
			t.Errorf("%.80s: got %.300v, want %q", text, err, cause)
		}
	}
}

func TestAnEndlessRenderIsTriedAgainLater(t *testing.T) {
	const text = `{{ range 99999 }}{{ range 99999 }}{{ range 99999 }}{{ end }}{{ end }}{{ end }}`
	if _, err := asUser(t, text, func(*chart.Input) {}); !errors.Is(err, outcome.ErrTooSlow) {
		t.Errorf("got %v", err)
	}
}

func TestAMergeMakesNoCycle(t *testing.T) {
	const text = `{{ $x := dict }}{{ $d := dict "a" $x }}{{ mergeOverwrite $d (dict "a" (dict "b" $d)) | toJson }}`
	if got, err := asUser(t, text, func(*chart.Input) {}); got != `{"a":{"b":{"a":{}}}}` {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestAUsersTextCannotSetOtherValues(t *testing.T) {
	for text, isRefused := range map[string]bool{
		`{{ set .Values.hidden "on" true }}`:                                             true,
		`{{ unset .Values "hidden" }}`:                                                   true,
		`{{ set $ "Values" dict }}`:                                                      true,
		`{{ set .Chart "AppVersion" "x" }}`:                                              true,
		`{{ mergeOverwrite (dict) .Values (dict "hidden" (dict "on" true)) }}`:           true,
		`{{ define "x" }}{{ set .Values "a" 1 }}{{ end }}{{ include "x" . }}`:            true,
		`{{ set (deepCopy .Values.hidden) "on" true }}{{ merge (dict) .Values.hidden }}`: false,
	} {
		_, err := asUser(t, text, func(in *chart.Input) { in.ProtectsValues = true })
		if strings.Contains(fmt.Sprint(err), "cannot change other values") != isRefused || !isRefused && err != nil {
			t.Errorf("%s: got %v", text, err)
		}
	}
}

func TestNothingDiffersBetweenRendersButTheDraws(t *testing.T) {
	const text = `{{ $m := dict "a" 1 "b" 2 "c" 3 "d" 4 "e" 5 "f" 6 }}{{ keys $m }} {{ values $m }}
		{{ randAlphaNum 9 }} {{ randAlpha 9 }} {{ randAscii 9 }} {{ randNumeric 9 }} {{ randBytes 9 }}
		{{ randInt 1 999999 }} {{ uuidv4 }} {{ shuffle "abcdefghij" }} {{ now }} {{ now.UnixNano }}
		{{ date "05.000000" "" }} {{ ago 0 }} {{ htpasswd "a" "b" }} {{ encryptAES "a" "b" }}
		{{ genPrivateKey "ed25519" }} {{ $ca := genCAWithKey "b" 1 (genPrivateKey "ecdsa") }}
		{{ (genSignedCertWithKey "a" nil nil 1 $ca (genPrivateKey "ecdsa")).Cert }}`
	stored := map[string]string{}
	keep := func(in *chart.Input) {
		in.Draw = func(d chart.Draw) (value string, err error) {
			if stored[d.Name+d.Input] == "" {
				stored[d.Name+d.Input], err = d.Make(rand.Reader)
			}
			return stored[d.Name+d.Input], err
		}
	}
	first, firstErr := asUser(t, text, keep)
	second, err := asUser(t, text, keep)
	err = errors.Join(firstErr, err)
	if err != nil || first != second || !strings.HasPrefix(first, "[a b c d e f] [1 2") {
		t.Errorf("%v: got\n%s\nand then\n%s", err, first, second)
	}
}

// The names are a stored format: under another, a password would be made anew.
func TestTheNamesOfDraws(t *testing.T) {
	c := charttest.Load(t, map[string]string{
		"values.yaml":      "{users: [{name: ann}, {role: x}], keys: {b: 1, a: 1}}",
		"templates/_h.tpl": `{{ define "pw" }}{{ $p := randAlpha 5 }}{{ $p }}{{ end }}`,
		"templates/a.yaml": `# {{ include (print $.Template.BasePath "/b.yaml") . | sha256sum }}`,
		"templates/b.yaml": `# password: {{ include "pw" . }}
{{ if false }}# key: {{ uuidv4 }}{{ end }}
# key: {{ list uuidv4 uuidv4 }}
{{ range .Values.users }}# secret: {{ uuidv4 }}{{ end }}{{ range .Values.keys }}# x: {{ uuidv4 }}{{ end }}`,
		"templates/test.yaml": "# helm.sh/hook: test\n# {{ randAlpha 5 }}",
	})
	var names []string
	in := input(t, nil)
	in.Draw = func(d chart.Draw) (string, error) {
		names = append(names, d.Name)
		return "x", nil
	}
	if _, err := c.Render(t.Context(), in); err != nil {
		t.Fatal(err)
	}
	want := []string{
		"templates/b.yaml password pw $p randAlpha", "templates/b.yaml key#2 uuidv4", "templates/b.yaml key#2 uuidv4#2",
		"templates/b.yaml [ann] secret uuidv4", "templates/b.yaml [1] secret uuidv4",
		"templates/b.yaml [a] x uuidv4", "templates/b.yaml [b] x uuidv4",
	}
	if diff := cmp.Diff(append(want, want...), names); diff != "" {
		t.Error(diff)
	}
}

func TestErrorsNameTheirCause(t *testing.T) {
	for cause, files := range map[string]map[string]string{
		"app/templates/a.yaml:5 executing \"app/templates/a.yaml\" at <.Values.a.b>": {
			"templates/a.yaml": "{{- /* one\ntwo */ -}}\n\n{{- define \"x\" }} {{ end -}}\n{{ .Values.a.b | toYaml }}",
		},
		"app/templates/a.yaml:2: unexpected": {"templates/a.yaml": "\n{{ end }}"},
		"a.yaml gives invalid YAML":          {"templates/a.yaml": "a: b: c"},
		"has no apiVersion or no kind":       {"templates/a.yaml": "a: b"},
		"library chart": {
			"Chart.yaml": "{apiVersion: v2, name: a, version: 1.0.0, type: library}",
		},
		"needs Kubernetes < 1.2": {
			"Chart.yaml": "{apiVersion: v2, name: a, version: 1.0.0, kubeVersion: < 1.2}",
		},
		"dependency db is not in its folder": {
			"Chart.yaml": "{apiVersion: v2, name: a, version: 1.0.0, dependencies: [{name: db, version: 1.0.0}]}",
		},
		"spec.a: missing property 'b'": {
			"values.yaml": "a: {}",
			"values.schema.json": `{"properties": {"a": {"required": ["b"]},
				"c": {"$ref": "https://schemas.invalid/a#/b"}, "d": {"$ref": "other.json"}}}`,
		},
	} {
		c, err := chart.Load(charttest.Files(files))
		if err == nil {
			_, err = c.Render(t.Context(), input(t, nil))
		}
		if !strings.Contains(fmt.Sprint(err), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}

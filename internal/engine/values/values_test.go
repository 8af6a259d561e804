package values_test

import (
	"encoding/base64"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/phaseline/phaseline/internal/engine/values"
	. "github.com/phaseline/phaseline/internal/harness"
	"github.com/phaseline/phaseline/internal/kube/object"
	"github.com/phaseline/phaseline/internal/template"
	"github.com/phaseline/phaseline/internal/template/functions"
)

// world is a store and a cluster. Each render is that of a process which has just started.
type world struct {
	t        *testing.T
	stored   []byte
	objects  []*unstructured.Unstructured
	requests map[string]string
	saves    int
}

func (w *world) sources() values.Sources {
	return values.Sources{Load: func() ([]byte, error) { return w.stored, nil }, Requests: w.requests}
}

func (w *world) find(ref object.Ref, _ bool) (found []*unstructured.Unstructured, _ error) {
	prefix, _, isPattern := strings.Cut(ref.Name, values.Wildcard)
	for _, obj := range w.objects {
		if obj.GetName() == ref.Name || isPattern && strings.HasPrefix(obj.GetName(), prefix) {
			found = append(found, obj)
		}
	}
	return found, nil
}

// render takes documents, in which "NAME =>" starts an object whose data follows. It returns the data by name.
func (w *world) render(text string) map[string]any {
	w.t.Helper()
	var lines []string
	for line := range strings.Lines(text) {
		if name, data, isObject := strings.Cut(line, " =>"); isObject {
			line = fmt.Sprintf("---\napiVersion: v1\nkind: K\nmetadata:\n  name: %s\ndata:%s", name, data)
		}
		lines = append(lines, line)
	}
	compiled, err := template.Compile("field", strings.Join(lines, ""))
	Must(w.t, err)

	var keeper values.Keeper
	var documents []any
	_, err = keeper.Settle(w.sources(), func(string) {}, func(round *values.Round) error {
		run := template.NewRun(w.t.Context(), functions.Env{Get: func(_, _ string) (string, error) { return "", nil }})
		run.KeepValues(round)
		documents, err = run.Documents(compiled, nil)
		for _, marked := range run.MarkedDocuments(compiled) {
			round.Locate(object.RefTo(asObject(marked)), marked, w.find)
		}
		return err
	})
	Must(w.t, err)
	if unsaved := keeper.Unsaved(); unsaved != nil {
		w.stored = unsaved
		w.saves++
	}

	data := map[string]any{}
	w.objects = nil
	for _, document := range documents {
		obj := asObject(document)
		data[obj.GetName()], w.objects = obj.Object["data"], append(w.objects, obj)
	}
	return data
}

func asObject(document any) *unstructured.Unstructured {
	content, _ := document.(map[string]any)
	return &unstructured.Unstructured{Object: content}
}

var generating = []string{
	`a => {{ random.AlphaNum 16 }}`, `a => {{ random.ASCII 40 }}`, `a => x{{ randAlpha 2 }}{{ randNumeric 9 }}`,
	`a => {{ uuid.V4 }}`, `a => {{ randBytes 32 }}`, `a => {{ random.Number 1 1000000000 }}`,
	`a => {{ add 30000 (randInt 0 60000) }}`, `a => {{ random.Item (seq 100000) }}`,
	`a => {{ shuffle "abcdefghijklmnop" }}`, `a => {{ print (randAlpha 8) (randNumeric 8) | shuffle }}`,
	`a => {{ encryptAES "key" "text" }}`, `a => {{ encryptAES "key" (randAlpha 8) }}`,
	`a => {{ uuidv4 | sha256sum | trunc 20 }}`, `a => {{ randAlphaNum 12 | b64enc }}`,
	`a => {{ randAscii 30 | urlquery }}`, `a => {{ randAlpha 12 | toUpper | quote }}`,
	`a => {{ print "db://app:" (randAlphaNum 12) "@host" }}`,
	`a => {{ dict "x" (randAlpha 9) "z" (randAlpha 9) | toJSON }}`,
	`a => {{ dict "x" (randAlpha 9) "z" (uuidv4) | toYAML | nindent 2 }}`,
	`a => [{user: x, key: "{{ randAlpha 9 }}"}, {user: z, key: "{{ randAlpha 9 }}"}]`,
	`a => { "{{ randAlpha 9 }}": x }`, `job-{{ randAlpha 9 | toLower }} => x`,
	`a => {{ uuid.V1 }}`, `a => {{ random.Float }}`, `a => {{ random.String 20 }}`,
	`a => {{ random.String 9 "α" "ω" }}`,
	`a => {{ crypto.Bcrypt 4 "word" }}`, `a => {{ crypto.EncryptAES "key" "text" | base64.Encode }}`,
	`a => {{ crypto.ECDSAGenerateKey }}`, `a => {{ crypto.ECDSAGenerateKey | b64enc }}`,
	"a => |{{ crypto.ECDSAGenerateKey | nindent 2 }}",
	`a => {{ dict "k" crypto.ECDSAGenerateKey | toYAML | nindent 2 }}`,
	"{{ $p := randAlpha 9 }}\na => user:{{ crypto.Bcrypt 4 $p }}\nb => {{ $p }}",
	"{{ $k := crypto.ECDSAGenerateKey }}\na => {{ crypto.ECDSADerivePublicKey $k }}\nb => {{ $k }}",
	"{{ define \"d\" }}{{ . }}-{{ uuidv4 }}{{ end }}\na => {{ tmpl.Exec \"d\" (randAlpha 9) }}",
	"{{ $p := randAlpha 9 }}\na => {{ $p | sha1sum }}\nb => {{ $p }}",
	"{{ $d := dict }}{{ $_ := set $d \"k\" (uuidv4) }}\na => {{ $d.k }}",
	"{{ define \"d\" }}{{ . }}{{ end }}\na => {{ with uuidv4 }}{{ template \"d\" . }}{{ end }}",
	"{{ range $n := seq 9 }}\njob-{{ randAlpha 9 | toLower }} => {for: {{ $n }}, key: {{ uuidv4 }} }\n{{ end }}",
}

func TestEveryValueIsMadeOnceAndForOneWorkload(t *testing.T) {
	for _, text := range append(slices.Clone(generating),
		"a => {{ dict \"x\" (randAscii 99) | toYAML | nindent 2 }}",
		"{{ range $n := seq 40 }}{{ if randInt 0 2 }}\nc{{ $n }} => {{ uuidv4 }}\n{{ end }}{{ end }}",
	) {
		t.Run(text, func(t *testing.T) {
			w := &world{t: t}
			first := w.render(text)
			w.objects = nil
			Must(t, Same(first, w.render(text)))
			Must(t, Same(1, w.saves))

			edited := w.render("before => {{ uuidv4 }}{{ randAlpha 9 }}\n" + text)
			delete(edited, "before")
			Must(t, Same(first, edited))
			Must(t, Expect(Same(first, (&world{t: t}).render(text)) != nil, "another workload has the same: %v", first))
		})
	}
}

func TestValuesAreTakenOverFromChildrenThatNoRecordKnows(t *testing.T) {
	for _, text := range generating {
		t.Run(text, func(t *testing.T) {
			w := &world{t: t}
			first := w.render(text)
			w.stored = nil
			Must(t, Same(first, w.render(text)))
			w.objects = nil
			Must(t, Same(first, w.render(text)))
		})
	}
}

func TestATakenOverValueIsKnownThroughItsEncodingAndAnEdit(t *testing.T) {
	encoded := base64.StdEncoding.EncodeToString([]byte("app:OldPassword"))
	w := &world{t: t, objects: []*unstructured.Unstructured{
		Object(t, "{kind: K, metadata: {name: a}, data: {auth: %s, conf: 'at=1999 key=OldKey12 end', weak: admin}}",
			encoded),
	}}
	data := w.render(`{{ $p := randAlpha 11 }}
a => {auth: "{{ print "app:" $p | b64enc }}", conf: "at=2000 key={{ randAlphaNum 8 }} end", ` +
		`weak: "{{ uuidv4 | sha1sum }}"}
b => {{ $p }}`)
	Must(t, Same[any]("OldPassword", data["b"]))
	Must(t, Mentions(fmt.Sprint(data["a"]), encoded, "at=2000 key=OldKey12 end"))
	Must(t, Expect(Mentions(fmt.Sprint(data["a"]), "admin") != nil, "a literal was taken for a hash"))
}

func TestAValueFollowsItsPlaceThroughAnEdit(t *testing.T) {
	const r = "{{ randAlpha 12 }}"
	each := func(items, body string) string { return "{{ range list " + items + " }}" + body + "{{ end }}" }
	// Each edit keeps the text that stands between < and >.
	for before, after := range map[string]string{
		`a => {p: "<R>"}`:                `a => {b: "R", p: "<R>"}`,
		`a => "db://x:<R>@one"`:          `a => "pg://zz:<R>@two/more"`,
		`a => "pass=<R>"`:                `a => "token=R pass=<R> last=R"`,
		`a => [{name: p, value: "<R>"}]`: `a => [{name: o, value: "R"}, {name: p, value: "<R>"}]`,
		`a => ["--key=<R>"]`:             `a => ["--other=R", "-v", "--key=<R>"]`,

		`a => [{u: x, p: "<R>"}, {u: z, p: "<R>"}]`: `a => [{u: w, p: "R"}, ` +
			`{u: z, p: "<R>"}, {u: x, p: "<R>", more: 1}]`,

		each(`"x" "z"`, "\n{{ . }} => <{{ . }}R>\n"):      each(`"z" "w" "x"`, "\n{{ . }} => <{{ . }}R>\n"),
		"a => '" + each(`"x" "z"`, "<{{ . }}: R> ") + "'": "a => '" + each(`"z" "w" "x"`, "<{{ . }}: R> ") + "'",
		"{{ $p := randAlpha 12 }}\nb => <{{ $p }}>":       "{{ $q := randAlpha 12 }}\na => {{ $q }}\nb => <{{ $q }}>",

		`a => "<{{ random.Item (list "x" "z") }}>"`: `a => "<{{ random.Item (list 1 2 3 4 5 6 7 8 9 "z" "x") }}>"`,
	} {
		t.Run(before, func(t *testing.T) {
			w := &world{t: t}
			first := fmt.Sprint(w.render(strings.ReplaceAll(before, "R", r)))
			w.objects = nil
			second := fmt.Sprint(w.render(strings.ReplaceAll(after, "R", r)))
			for _, part := range strings.Split(first, "<")[1:] {
				kept, _, _ := strings.Cut(part, ">")
				Must(t, Mentions(second, "<"+kept+">"))
				Must(t, Expect(len(kept) < 12 ||
					strings.Count(second, kept[len(kept)-12:]) <= 1+strings.Count(after, "$q }}\n"),
					"two calls have one value: %s", second))
			}
		})
	}
}

func TestWhatMakesAValueAnew(t *testing.T) {
	const text = "a => {{ randAlpha 12 }}\nb => {{ randAlpha 12 }}"
	w := &world{t: t}
	last := w.render(text)
	changed := func(text string) (names string) {
		now := w.render(text)
		for _, name := range slices.Sorted(maps.Keys(now)) {
			if now[name] != last[name] {
				names += name
			}
		}
		last = now
		return names
	}
	for _, step := range []struct{ request, want string }{
		{"1", "ab"},
		{"1", ""},
		{"/b @1", "b"},
		{"", ""},
		{"1", "ab"},
	} {
		w.requests = map[string]string{"source": step.request}
		if step.request == "" {
			w.requests = nil
		}
		Must(t, Same(step.want, changed(text)))
	}
	Must(t, Same("a", changed("a => {{ randAlpha 13 }}\nb => {{ randAlpha 12 }}")))
	Must(t, Same("b", changed("a => {{ randAlpha 13 }}\nb => {{ randAlphaNum 12 }}")))

	kept := last["b"]
	w.render("a => {{ randAlpha 13 }}")
	Must(t, Same(kept, w.render("b => {{ randAlphaNum 12 }}")["b"]))
}

func TestAFallbackIsNotStoredIfItIsUnusedOrItsChildKeepsIt(t *testing.T) {
	w := &world{t: t}
	w.render(`{{ $p := kget "cm//a" "data.p" | default (randAlpha 9) }}` + "\na => {p: '{{ $p }}'}\nb => {{ $p }}")
	w.render(`a => '{{ "chosen" | default (randAlpha 9) }} {{ 80 | default (randInt 1 9) }}'`)
	Must(t, Same(0, w.saves))
	w.render(`b => {p: '{{ kget "cm//other" "data.p" | default (randAlpha 9) }}'}`)
	Must(t, Same(1, w.saves))
}

func TestAGarbledStoreIsAnErrorAndNoReasonToStartAfresh(t *testing.T) {
	for _, stored := range []string{"", "{", `{"values": [null]}`} {
		w := &world{t: t, stored: []byte(stored)}
		_, err := new(values.Keeper).Value(w.sources(), values.Named{
			Name: "key", Make: func(io.Reader) (string, error) { return "new", nil },
		})
		Must(t, Same(values.ErrGarbled.Error(), fmt.Sprint(err)))
	}
}

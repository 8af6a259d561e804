package chart

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"text/template"
	"time"

	"github.com/phaseline/phaseline/internal/engine/values"
	"github.com/phaseline/phaseline/internal/template/functions"
)

// maxCostlyDraws bounds the keys and password hashes of one render, whose making does not count against its time.
const maxCostlyDraws = 64

// Draw is a template's request for a value that would differ in each render.
type Draw struct {
	// Name says where in the chart it is made, and is a stored format. Input is a digest of the arguments.
	values.Named
	Kind DrawKind
}

// DrawKind says what a Draw's value is.
type DrawKind int

// The kinds of draws.
const (
	// Text is printed as it is drawn, so it can be found again in what a template has made.
	Text DrawKind = iota
	// Number is a time or an integer, and no secret.
	Number
	// Costly is a key, a hash or a cipher.
	Costly
	// Certificate is that in PEM, followed by its key.
	Certificate
)

var drawKinds = map[string]DrawKind{
	"randAlphaNum": Text, "randAlpha": Text, "randAscii": Text, "randNumeric": Text, "randBytes": Text,
	"uuidv4": Text, "shuffle": Text,
	"randInt": Number, "now": Number,
	"bcrypt": Costly, "htpasswd": Costly, "genPrivateKey": Costly, "encryptAES": Costly,
	"genCA": Certificate, "genCAWithKey": Certificate, "genSelfSignedCert": Certificate,
	"genSelfSignedCertWithKey": Certificate, "genSignedCert": Certificate, "genSignedCertWithKey": Certificate,
}

// dated has the position of the date in functions that take the present for anything that is none.
var dated = map[string]int{"date": 1, "dateInZone": 1, "date_in_zone": 1, "htmlDate": 0, "htmlDateInZone": 0}

func isUnsteady(function string) bool {
	_, isDrawn := drawKinds[function]
	_, isDated := dated[function]
	return isDrawn || isDated || function == "ago" || function == "durationRound"
}

// unsteady returns the functions that would give another result in each render.
func (r *run) unsteady() template.FuncMap {
	all := template.FuncMap{
		"ago": func(date any) string { return r.now().Sub(r.timeOf(date)).Round(time.Second).String() },
		"durationRound": func(span any) (any, error) {
			if date, isTime := span.(time.Time); isTime {
				span = int64(r.now().Sub(date))
			}
			return callOriginal("durationRound", span)
		},
	}
	for name := range drawKinds {
		all[name] = withSignatureOf(name, func(args []any) (any, error) { return r.draw(name, args) })
	}
	for name, at := range dated {
		all[name] = withSignatureOf(name, func(args []any) (any, error) {
			args[at] = r.timeOf(args[at])
			return callOriginal(name, args...)
		})
	}
	return all
}

// withSignatureOf returns a function that templates call as they would the original.
func withSignatureOf(name string, call func(args []any) (any, error)) any {
	signature := reflect.TypeOf(originals()[name])
	return reflect.MakeFunc(signature, func(in []reflect.Value) []reflect.Value {
		args := make([]any, len(in))
		for i, arg := range in {
			args[i] = arg.Interface()
		}
		result, err := call(args)
		if err != nil {
			panic(err)
		}
		out := []reflect.Value{reflect.ValueOf(result), reflect.Zero(reflect.TypeFor[error]())}
		return out[:signature.NumOut()]
	}).Interface()
}

func (r *run) now() time.Time {
	drawn, err := r.draw("now", nil)
	if err != nil {
		panic(err)
	}
	now, _ := drawn.(time.Time)
	return now
}

// timeOf takes for a time what sprig does.
func (r *run) timeOf(date any) time.Time {
	switch date := date.(type) {
	case time.Time:
		return date
	case *time.Time:
		return *date
	case int, int32, int64:
		return time.Unix(reflect.ValueOf(date).Int(), 0)
	}
	return r.now()
}

func (r *run) draw(function string, args []any) (any, error) {
	kind := drawKinds[function]
	if r.draws++; r.draws > values.MaxCalls {
		return nil, fmt.Errorf("the render generates more than the limit of %d values", values.MaxCalls)
	}
	if err := r.measure(args); err != nil {
		return nil, err
	}
	input, _ := json.Marshal(args) // What does not encode is refused by the function.
	d := Draw{Kind: kind, Named: values.Named{
		Name: r.nameOf(function), Input: fmt.Sprintf("%.8x", sha256.Sum256(input)),
		Make: func(random io.Reader) (string, error) { return generate(function, args, random) },
	}}

	supply := r.Draw
	// A test hook is left out, so the values in its name are not worth storing.
	if supply == nil || len(r.frames) == 1 && r.top().isTest {
		supply = func(d Draw) (string, error) { return d.Make(rand.Reader) }
	}
	start := time.Now()
	text, err := supply(d)
	if kind >= Costly {
		if r.costlyDraws++; r.costlyDraws > maxCostlyDraws {
			return nil, fmt.Errorf("the render makes more than the limit of %d keys and hashes", maxCostlyDraws)
		}
	}
	r.deadline = r.deadline.Add(time.Since(start))
	if err != nil {
		return nil, r.fail(err)
	}
	if err := r.spend(len(text)); err != nil {
		return nil, err
	}
	return resultOf(function, text)
}

// generate returns a function's result as the text that is stored.
func generate(function string, args []any, random io.Reader) (string, error) {
	if function == "now" {
		return time.Now().Format(time.RFC3339Nano), nil
	}
	if drawKinds[function] < Costly {
		// These take their randomness from the caller, and keep to the limits.
		result, err := functions.Call(&functions.Env{Rand: random}, function, args)
		return functions.Text(result), err
	}
	result, err := callOriginal(function, args...)
	if pair := reflect.ValueOf(result); drawKinds[function] == Certificate {
		return pair.FieldByName("Cert").String() + pair.FieldByName("Key").String(), err
	}
	return functions.Text(result), err
}

// resultOf reverses generate.
func resultOf(function, text string) (any, error) {
	switch {
	case function == "now":
		return time.Parse(time.RFC3339Nano, text)
	case function == "randInt":
		return strconv.Atoi(text)
	case drawKinds[function] == Certificate:
		_, key := pem.Decode([]byte(text))
		encode := base64.StdEncoding.EncodeToString
		return callOriginal("buildCustomCert", encode([]byte(text[:len(text)-len(key)])), encode(key))
	}
	return text, nil
}

// nameOf names a value by the way from its file to its call. A file that another includes for a checksum thus gets the
// values that it has by itself.
func (r *run) nameOf(function string) string {
	start := len(r.frames) - 1
	for r.frames[start].drawn == nil {
		start--
	}
	var parts []string
	for _, f := range r.frames[start:] {
		parts = append(parts, f.name)
		for _, l := range f.loops {
			parts = append(parts, "["+l.item()+"]")
		}
		parts = append(parts, f.statement)
	}
	// The chart's own name is left out, so that it can be renamed.
	_, name, _ := strings.Cut(strings.Join(append(parts, function), " "), "/")
	drawn := r.frames[start].drawn
	if drawn[name]++; drawn[name] > 1 {
		return fmt.Sprint(name, "#", drawn[name])
	}
	return name
}

// loop is a range while it is executed.
type loop struct {
	over  reflect.Value
	index int
	// keys are those of a map, in the order of the loop.
	keys []string
}

// item names the current one, so that a password follows its user when a list of users is reordered.
func (l *loop) item() (name string) {
	switch {
	case l.index < 0:
	case l.over.Kind() == reflect.Map:
		if l.keys == nil {
			for key := range l.over.Seq() {
				l.keys = append(l.keys, key.String())
			}
			slices.Sort(l.keys)
		}
		name = l.keys[min(l.index, len(l.keys)-1)]
	case l.over.Kind() == reflect.Slice:
		name = (&values.Item{Value: l.over.Index(l.index).Interface()}).Name()
	}
	if name == "" {
		return strconv.Itoa(l.index)
	}
	return fmt.Sprintf("%.100s", name)
}

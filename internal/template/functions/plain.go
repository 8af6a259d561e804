package functions

import (
	"cmp"
	"errors"
	"maps"
	"sync"
	"time"

	"github.com/Masterminds/sprig/v3"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Sprig is sprig's functions, overridden by those in the map. They keep to the limits, and take time and randomness
// from the Env.
type Sprig map[string]any

// Exists reports whether there is a function of that name.
func (s Sprig) Exists(name string) bool { return s[name] != nil || plain()[name] != nil }

// Call calls a function that Exists.
func (s Sprig) Call(env *Env, name string, args []any) (any, error) {
	if own := s[name]; own != nil {
		return invoke(env, own, args)
	}
	if err := cmp.Or(precheck(name, args), precheckPlain(name, args)); err != nil {
		return nil, err
	}
	if at, isDated := dateAt[name]; isDated && at < len(args) {
		args[at] = toTime(env, args[at])
	}
	return invoke(env, plain()[name], args)
}

// precheckPlain bounds the sprig functions that Call never reaches, since gomplate's replace them.
func precheckPlain(name string, args []any) error {
	switch {
	case name == "indent":
		return precheck("nindent", args)
	case name == "join" && len(args) == 2:
		items, _ := toList(args[1])
		return Fits(len(items), len(Text(args[0])))
	case name == "seq":
		for _, arg := range args {
			if n := toInt(arg); n > MaxItems || n < -MaxItems {
				return ErrTooMany
			}
		}
	}
	return nil
}

// dateAt has the position of the argument that sprig defaults to the clock.
var dateAt = map[string]int{"ago": 0, "htmlDate": 0, "htmlDateInZone": 0, "date": 1, "dateInZone": 1, "date_in_zone": 1}

func unrepeatable(...any) (any, error) {
	return nil, errors.New("it gives another result each time, and so would restart the pods for ever")
}

var plain = sync.OnceValue(func() table {
	original, functions := sprig.TxtFuncMap(), fromSprig()
	for _, name := range withheld {
		functions[name] = unrepeatable
	}
	for _, name := range []string{
		"print", "println", "printf", "html", "js", "urlquery",
		"repeat", "replace", "uniq", "mustUniq", "keys", "values",
		"now", "uuidv4", "randAlphaNum", "randAlpha", "randAscii", "randNumeric", "randInt", "randBytes",
	} {
		functions[name] = all()[name]
	}

	mergeInto := func(target map[string]any, others ...map[string]any) map[string]any {
		maps.Copy(target, merge(append([]map[string]any{target}, others...)...))
		return target
	}
	maps.Copy(functions, table{
		"derivePassword": original["derivePassword"], "buildCustomCert": original["buildCustomCert"],
		"merge": mergeInto, "mustMerge": mergeInto, "shuffle": shuffle, "encryptAES": unrepeatable,
		"ago": func(env *Env, then time.Time) string { return env.Now.Sub(then).Round(time.Second).String() },
		"durationRound": func(env *Env, span any) (any, error) {
			if then, isTime := span.(time.Time); isTime {
				span = int64(env.Now.Sub(then))
			}
			return invoke(env, original["durationRound"], []any{span})
		},
	})
	return functions
})

func toTime(env *Env, value any) time.Time {
	switch value := value.(type) {
	case time.Time:
		return value
	case metav1.Time:
		return value.Time
	}
	if seconds, ok := numeric(value); ok {
		return time.Unix(seconds.whole, 0)
	}
	return env.Now
}

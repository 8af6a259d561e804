package chart

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"strings"
	"text/template"
	"time"

	"github.com/phaseline/phaseline/internal/engine/outcome"
	"github.com/phaseline/phaseline/internal/template/functions"
)

// The limits of one render. Charts carry CRDs and dashboards, so they get more room than a Template.
const (
	maxTime   = 5 * time.Second
	maxDepth  = 250
	maxOutput = 16 << 20
	// maxMade bounds all text and collections on the way, which variables can keep alive.
	maxMade = 96 << 20
)

var (
	errTooSlow       = fmt.Errorf("rendering %w of %s", outcome.ErrTooSlow, maxTime)
	errTooDeep       = fmt.Errorf("templates call each other deeper than the limit of %d", maxDepth)
	errTooMuchOutput = fmt.Errorf("the output is over the limit of %d MiB", maxOutput>>20)
	errTooLarge      = fmt.Errorf("a value is over the limit of %d MiB, or holds itself", maxOutput>>20)
	errTooMuchMade   = fmt.Errorf("the templates have made more than the limit of %d MiB of text", maxMade>>20)
)

// run is the state of one render.
type run struct {
	Input
	interrupted func() error
	deadline    time.Time
	made        int

	frames []*frame
	// tpls has the instrumented form of each text that has gone through tpl.
	tpls map[string]string
	// shared has the maps that all templates see, once they have to be protected.
	shared map[uintptr]bool

	draws, costlyDraws int
	// failure is the error that has ended the render, if the caller has to know it as more than text.
	failure error
}

// frame is a file, a named template or the text of a tpl, while it is executed.
type frame struct {
	name string
	// statement is the label of the current one, and loops are those that it stands in.
	statement string
	loops     []*loop
	// drawn counts the random values of each name. Only a file has it.
	drawn map[string]int

	isTest, isFromTpl bool
}

func newRun(ctx context.Context, in Input) *run {
	return &run{Input: in, interrupted: ctx.Err, deadline: time.Now().Add(maxTime), tpls: map[string]string{}}
}

func (r *run) top() *frame { return r.frames[len(r.frames)-1] }

// fail keeps an error, since Helm's engine passes on only its text.
func (r *run) fail(err error) error {
	r.failure = cmp.Or(r.failure, err)
	return err
}

// spend counts bytes and the time against the limits.
func (r *run) spend(bytes int) error {
	if r.made += bytes; r.made > maxMade {
		return errTooMuchMade
	}
	if time.Now().After(r.deadline) {
		return r.fail(errTooSlow)
	}
	return r.fail(r.interrupted())
}

// measure spends the size of a value that is about to be printed, copied or compared.
func (r *run) measure(value any) error {
	size := functions.Size(value, maxOutput)
	if size > maxOutput {
		return errTooLarge
	}
	return r.spend(size)
}

func (r *run) enter(f *frame, text int) (string, error) {
	if r.frames = append(r.frames, f); len(r.frames) > maxDepth {
		return "", errTooDeep
	}
	return "", r.spend(text)
}

func (r *run) probes() template.FuncMap {
	return template.FuncMap{
		probeWanted: func(name string) bool { return r.Only == nil || r.Only[name] || len(r.frames) > 0 },
		probeFile: func(name string, context any, text int, isTest bool) (string, error) {
			if len(r.frames) == 0 {
				r.protect(context)
			}
			return r.enter(&frame{name: name, drawn: map[string]int{}, isTest: isTest}, text)
		},
		probeDefine: func(name string, text int, isFromTpl bool) (string, error) {
			return r.enter(&frame{name: name, isFromTpl: isFromTpl}, text)
		},
		probeText: func(text int) (string, error) { return r.enter(&frame{name: "tpl", isFromTpl: true}, text) },
		probeLeave: func() string {
			r.frames = r.frames[:len(r.frames)-1]
			return ""
		},
		probeAt: func(label string) string {
			r.top().statement = label
			return ""
		},
		probeRange: r.beginLoop,
		probeItem: func(text int) (string, error) {
			r.top().loops[len(r.top().loops)-1].index++
			return "", r.spend(text)
		},
		probeDone: func() string {
			r.top().loops = r.top().loops[:len(r.top().loops)-1]
			return ""
		},
		// A reflect.Value passes through as it is, so that a missing value and a method on a pointer print the same.
		probeSize: func(value reflect.Value) (reflect.Value, error) {
			if !value.IsValid() {
				return value, nil
			}
			return value, r.measure(value.Interface())
		},
		probeTpl: r.instrumentTpl,
	}
}

func (r *run) beginLoop(over reflect.Value) (reflect.Value, error) {
	l := &loop{over: over, index: -1}
	if over.Kind() == reflect.Interface {
		l.over = over.Elem()
	}
	if l.over.CanInt() && l.over.Int() > functions.MaxItems {
		return over, functions.ErrTooMany
	}
	r.top().loops = append(r.top().loops, l)
	return over, nil
}

func (r *run) instrumentTpl(text string) (instrumented string, err error) {
	if !strings.Contains(text, "{{") {
		return text, r.spend(len(text))
	}
	if r.tpls[text] == "" {
		if len(text) > functions.MaxSize {
			return "", fmt.Errorf("the text of a tpl is over the limit of %d MiB", functions.MaxSize>>20)
		}
		if instrumented, err = instrumentTpl(text); err != nil {
			return "", err
		}
		r.tpls[text] = instrumented
	}
	return r.tpls[text], r.spend(len(r.tpls[text]))
}

package release

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/klauspost/compress/s2"
	"helm.sh/helm/v4/pkg/chart/common"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	utiljson "k8s.io/apimachinery/pkg/util/json"

	"github.com/phaseline/phaseline/internal/chart"
	"github.com/phaseline/phaseline/internal/template/catalog"
)

// Helm's engine parses the whole chart for each render, and most passes only follow a child's status. So a render is
// remembered with all that it has asked, and is used again while the answers are the same.

// memo is what the process keeps of one workload.
type memo struct {
	// renders are by the digest of their input.
	renders map[string][]*remembered

	server             *catalog.Server
	capabilities       *common.Capabilities
	capabilitiesDigest string
}

type remembered struct {
	questions []question
	// output is compressed JSON.
	output []byte
	isUsed bool
}

// question is a lookup, or else a draw, with the digest of its answer.
type question struct {
	lookup chart.Lookup
	draw   *chart.Draw
	answer string
}

// oracle answers a render's questions. A draw that it answers with "" gets a new value, which nobody keeps.
type oracle struct {
	lookup func(context.Context, chart.Lookup) (map[string]any, error)
	draw   func(context.Context, chart.Draw) (string, error)
}

// render returns an output that is the caller's to change.
func (r *rendering) render(ctx context.Context, in chart.Input, o oracle) (out chart.Output, _ error) {
	in.Capabilities = r.capabilities
	key := digestOf([]any{in, r.memo.capabilitiesDigest})
	for _, earlier := range r.memo.renders[key] {
		if holds, err := earlier.holds(ctx, o); err != nil {
			return out, err
		} else if holds {
			earlier.isUsed = true
			return unpack(earlier.output), nil
		}
	}

	latest := &remembered{isUsed: true}
	in.Lookup = func(l chart.Lookup) (map[string]any, error) {
		found, err := o.lookup(ctx, l)
		if asked := (question{lookup: l, answer: digestOf(found)}); !slices.Contains(latest.questions, asked) {
			latest.questions = append(latest.questions, asked)
		}
		return runtime.DeepCopyJSON(found), err
	}
	in.Draw = func(d chart.Draw) (string, error) {
		value, err := o.draw(ctx, d)
		latest.questions = append(latest.questions, question{draw: &d, answer: digestOf(value)})
		if value == "" && err == nil {
			return d.Make(rand.Reader)
		}
		return value, err
	}
	out, err := r.chart.Render(ctx, in)
	if err != nil {
		return out, err
	}
	latest.output = pack(out)
	if r.memo.renders == nil {
		r.memo.renders = map[string][]*remembered{}
	}
	r.memo.renders[key] = append(r.memo.renders[key], latest)
	return out, nil
}

// holds asks again, which also tracks the reads. It stops where the render would have gone another way.
func (m *remembered) holds(ctx context.Context, o oracle) (_ bool, err error) {
	for _, q := range m.questions {
		var answer any
		if q.draw != nil {
			answer, err = o.draw(ctx, *q.draw)
		} else {
			answer, err = o.lookup(ctx, q.lookup)
		}
		if err != nil || digestOf(answer) != q.answer {
			return false, err
		}
	}
	return true, nil
}

// sweep forgets the renders that the pass has not used.
func (m *memo) sweep() {
	for key, renders := range m.renders {
		m.renders[key] = slices.DeleteFunc(renders, func(earlier *remembered) bool { return !earlier.isUsed })
		for _, kept := range m.renders[key] {
			kept.isUsed = false
		}
	}
	maps.DeleteFunc(m.renders, func(_ string, renders []*remembered) bool { return len(renders) == 0 })
}

type packed struct {
	Files, CRDFiles, Garbled []string
	Objects                  []map[string]any
}

func pack(out chart.Output) []byte {
	p := packed{CRDFiles: out.CRDFiles, Garbled: out.Garbled}
	for _, manifest := range out.Manifests {
		p.Files, p.Objects = append(p.Files, manifest.File), append(p.Objects, manifest.Object)
	}
	encoded, _ := json.Marshal(p) // The objects came out of a JSON decoder.
	return slices.Clone(s2.Encode(nil, encoded))
}

func unpack(compressed []byte) chart.Output {
	var p packed
	encoded, _ := s2.Decode(nil, compressed) // pack has written it.
	_ = utiljson.Unmarshal(encoded, &p)
	out := chart.Output{CRDFiles: p.CRDFiles, Garbled: p.Garbled}
	for i, file := range p.Files {
		obj := &unstructured.Unstructured{Object: p.Objects[i]}
		out.Manifests = append(out.Manifests, chart.Manifest{File: file, Unstructured: obj})
	}
	return out
}

func digestOf(value any) string {
	hash := sha256.New()
	_ = json.NewEncoder(hash).Encode(value) // It is JSON data, and maps are encoded in key order.
	return fmt.Sprintf("%.16x", hash.Sum(nil))
}

package release

import (
	"context"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"slices"
	"time"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/chart"
	"github.com/phaseline/phaseline/internal/engine/outcome"
	"github.com/phaseline/phaseline/internal/kube/cluster"
	"github.com/phaseline/phaseline/internal/kube/object"
	"github.com/phaseline/phaseline/internal/template/catalog"
)

func (r *rendering) askCapabilities(ctx context.Context) (err error) {
	server := &catalog.Server{}
	if r.req.Kinds != nil {
		if server, err = r.req.Kinds.Server(ctx); err != nil {
			return err
		}
	}
	if r.memo.server != server {
		r.memo.capabilities, err = chart.CapabilitiesOf(server, r.ownAPIs(server)...)
		r.memo.capabilitiesDigest = digestOf(r.memo.capabilities)
	}
	if err == nil {
		r.memo.server, r.capabilities = server, r.memo.capabilities
		r.req.DependsOn(r.digest + r.memo.capabilitiesDigest)
	}
	return err
}

// ownAPIs returns what the chart's own folder crds will add to a cluster. Helm installs that before it renders.
func (r *rendering) ownAPIs(server *catalog.Server) (apis []string) {
	if server.Version == nil {
		return nil
	}
	for _, file := range r.chart.Root.CRDObjects() {
		if file.Filename != r.chart.Root.Name()+"/"+file.Name {
			continue // A subchart may be switched off.
		}
		for _, manifest := range r.chart.CRDs[file.Filename] {
			if crd := new(apiextensionsv1.CustomResourceDefinition); object.Into(manifest.Unstructured, crd) == nil {
				apis = append(apis, catalog.APIsOf(crd)...)
			}
		}
	}
	return slices.DeleteFunc(apis, func(api string) bool { return slices.Contains(server.APIs, api) })
}

// lookup reads through the request, which tracks the read and keeps a namespaced workload to the namespaces that are
// open to it. The result is shared.
func (r *rendering) lookup(ctx context.Context, l chart.Lookup) (map[string]any, error) {
	if found, isKnown := r.found[l]; isKnown {
		return found, nil
	}
	found, err := r.read(ctx, l)
	if apierrors.IsNotFound(err) || cluster.IsNotServed(err) {
		found, err = map[string]any{}, nil
	}
	if err != nil {
		return nil, decided(err)
	}
	r.found[l] = found
	return found, nil
}

func (r *rendering) read(ctx context.Context, l chart.Lookup) (map[string]any, error) {
	isNamespaced, err := r.req.IsNamespaced(ctx, l.Kind)
	if err != nil {
		return nil, err
	}
	kind := metav1.GroupKind(l.Kind.GroupKind())
	isInRole := slices.Contains(r.Kinds, kind) || slices.Contains(r.Reads, kind) || isCommon(l.Kind.GroupKind())
	if r.isTenant() && l.IsFromTpl && (!isNamespaced || !isInRole) {
		return nil, refusal("the text of a value cannot look up the kind %s; only the chart's own templates can",
			kind.Kind)
	}
	if r.isTenant() && isNamespaced && l.Key == (client.ObjectKey{}) {
		return nil, refusal("a namespaced workload cannot look up the kind %s in all namespaces", kind.Kind)
	}
	if !isNamespaced {
		l.Key.Namespace = ""
	}

	if l.Key.Name != "" {
		found := object.Blank(object.NewRef(l.Kind, l.Key))
		err := r.req.Reader.Get(ctx, l.Key, found)
		return found.Object, err
	}
	list := &unstructured.UnstructuredList{}
	list.SetGroupVersionKind(l.Kind.GroupVersion().WithKind(l.Kind.Kind + "List"))
	err = r.req.Reader.List(ctx, list, client.InNamespace(l.Key.Namespace))
	return list.UnstructuredContent(), err
}

// draw returns the stored value of a draw, and makes one if there is none that fits.
func (r *rendering) draw(ctx context.Context, d chart.Draw) (string, error) {
	if d.Kind == chart.Certificate {
		d.Fits = func(value string) bool {
			due := renewalOf(value)
			return due.IsZero() || r.req.Now.Before(due)
		}
	}
	value, err := r.req.NamedValue(ctx, d.Named)
	if err != nil {
		return "", err
	}
	if d.Kind == chart.Certificate {
		r.req.RequeueAt(renewalOf(value))
		_, key := pem.Decode([]byte(value))
		r.conceal(string(key))
	} else if d.Kind != chart.Number {
		r.conceal(value)
	}
	r.drawn[d.Name] = value
	return value, nil
}

func (r *rendering) conceal(value string) {
	r.req.Secrets.LearnDerived(value)
	r.req.Secrets.LearnDerived(base64.StdEncoding.EncodeToString([]byte(value)))
}

// renewalOf returns when nine tenths of a certificate's life are over. It is zero for one that is born expired.
func renewalOf(text string) time.Time {
	block, _ := pem.Decode([]byte(text))
	if block == nil {
		return time.Time{}
	}
	certificate, err := x509.ParseCertificate(block.Bytes)
	if err != nil || certificate.NotAfter.Sub(certificate.NotBefore) < time.Hour {
		return time.Time{}
	}
	return certificate.NotAfter.Add(-certificate.NotAfter.Sub(certificate.NotBefore) / 10)
}

// decided gives a failed read its outcome. A plain error would pass for the chart's fault, and stall the workload.
func decided(err error) error {
	if err == nil {
		return nil
	}
	return outcome.Of(err)
}

// ReasonNotAllowed is that of a workload whose values ask for more than its chart gives.
const ReasonNotAllowed = "ValuesNotAllowed"

func refusal(format string, args ...any) error {
	return outcome.Stall(ReasonNotAllowed, format, args...)
}

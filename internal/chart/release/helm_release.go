package release

import (
	"cmp"
	"compress/gzip"
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/chart"
	"github.com/phaseline/phaseline/internal/kube/manifest"
	"github.com/phaseline/phaseline/internal/kube/object"
	"github.com/phaseline/phaseline/pkg/phaseline"
)

// Helm keeps each revision of a release in a Secret with these labels, and marks its objects with these annotations.
const (
	ownerLabel    = "owner"
	nameLabel     = "name"
	statusLabel   = "status"
	revisionLabel = "version"

	releaseNameAnnotation      = "meta.helm.sh/release-name"
	releaseNamespaceAnnotation = "meta.helm.sh/release-namespace"
)

// helmRelease is a release that Helm has installed. The methods of nil stand for none.
type helmRelease struct {
	key client.ObjectKey
	// revisions have the metadata of its Secrets, the newest first.
	revisions []metav1.PartialObjectMetadata
}

// record is the part of a revision that a takeover needs.
type record struct {
	Config   map[string]any `json:"config"`
	Manifest string         `json:"manifest"`
	Hooks    []struct {
		Manifest string `json:"manifest"`
	} `json:"hooks"`
	Chart struct {
		Metadata struct {
			Name    string `json:"name"`
			Version string `json:"version"`
		} `json:"metadata"`
	} `json:"chart"`
}

func revisionOf(secret metav1.PartialObjectMetadata) int {
	revision, _ := strconv.Atoi(secret.Labels[revisionLabel]) // One without a number comes last.
	return revision
}

// findHelmRelease returns the release of the workload's name, or nil.
func (r *rendering) findHelmRelease(ctx context.Context) (*helmRelease, error) {
	secrets := &metav1.PartialObjectMetadataList{}
	secrets.SetGroupVersionKind(object.Secret.WithVersion("v1").GroupVersion().WithKind("SecretList"))
	ofHelm := client.MatchingLabels{ownerLabel: "helm"}
	err := r.req.Reader.List(ctx, secrets, client.InNamespace(r.key.Namespace), ofHelm)
	revisions := slices.DeleteFunc(secrets.Items, func(secret metav1.PartialObjectMetadata) bool {
		return secret.Labels[nameLabel] != r.key.Name
	})
	slices.SortFunc(revisions, func(a, b metav1.PartialObjectMetadata) int {
		return cmp.Compare(revisionOf(b), revisionOf(a))
	})
	if err != nil || len(revisions) == 0 || revisions[0].Labels[statusLabel] == "uninstalled" {
		return nil, decided(err)
	}
	return &helmRelease{r.key, revisions}, nil
}

func (h *helmRelease) revision() int  { return max(revisionOf(h.revisions[0]), 1) }
func (h *helmRelease) status() string { return h.revisions[0].Labels[statusLabel] }

func (r *rendering) readRecord(ctx context.Context, h *helmRelease) (*record, []*resource, error) {
	secret := object.Blank(object.NewRef(object.Secret.WithVersion("v1"), client.ObjectKeyFromObject(&h.revisions[0])))
	if err := r.req.Reader.Get(ctx, client.ObjectKeyFromObject(secret), secret); err != nil {
		return nil, nil, decided(err)
	}
	// The errors of the decoders may quote a value.
	garbled := fmt.Errorf("%s does not hold a Helm release that can be read", object.RefTo(secret))
	found, err := decodeRecord(object.Field[string](secret.Object, "data", "release"))
	if err != nil {
		return nil, nil, garbled
	}
	texts := []string{found.Manifest}
	for _, hook := range found.Hooks {
		texts = append(texts, hook.Manifest)
	}
	var resources []*resource
	for _, text := range texts {
		manifests, err := chart.ParseManifests(secret.GetName(), text)
		if err != nil {
			return nil, nil, garbled
		}
		for _, m := range manifests {
			resources = append(resources, &resource{Manifest: m})
		}
	}
	err = r.place(ctx, resources)
	for _, res := range resources {
		r.req.Secrets.Learn(res.Unstructured)
	}
	return found, resources, err
}

// decodeRecord undoes the Secret's base64, and then Helm's own base64 and gzip.
func decodeRecord(data string) (*record, error) {
	decode := func(text io.Reader) io.Reader { return base64.NewDecoder(base64.StdEncoding, text) }
	text, err := gzip.NewReader(decode(decode(strings.NewReader(data))))
	if err != nil {
		return nil, err
	}
	found := &record{}
	return found, json.NewDecoder(io.LimitReader(text, manifest.MaxInput)).Decode(found)
}

// marksOn returns the annotations by which the release's object of that name is known. They have to be on the object
// itself, since anybody in the namespace can write a record that lists it.
func (h *helmRelease) marksOn(res *resource) map[string]string {
	switch {
	case h == nil || res.isFromCRDs:
		return nil
	case !res.hook.isHook():
		return map[string]string{releaseNameAnnotation: h.key.Name, releaseNamespaceAnnotation: h.key.Namespace}
	case res.id.Namespace == h.key.Namespace:
		// Helm does not mark its hooks.
		events := object.Field[string](res.Object, "metadata", "annotations", chart.HookAnnotation)
		return map[string]string{chart.HookAnnotation: events}
	}
	return nil
}

func (h *helmRelease) hasMarked(obj metav1.Object) bool {
	annotations := obj.GetAnnotations()
	return h != nil && annotations[releaseNameAnnotation] == h.key.Name &&
		annotations[releaseNamespaceAnnotation] == h.key.Namespace
}

// retirement hides the records from Helm, whose next upgrade or uninstall would otherwise undo the workload's children.
// It is sent once the workload is ready, and loses nothing.
func (h *helmRelease) retirement() (patches []phaseline.Patch) {
	if h == nil {
		return nil
	}
	// The newest goes last, since it says which release this is.
	for _, revision := range slices.Backward(h.revisions) {
		before := object.MetadataOf(&revision)
		before.SetGroupVersionKind(object.Secret.WithVersion("v1"))
		after := before.DeepCopy()
		after.SetLabels(labels.Merge(before.GetLabels(), labels.Set{ownerLabel: "phaseline"}))
		patches = append(patches, phaseline.Patch{Before: before, After: after})
	}
	return patches
}

package templates

import (
	"context"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/phaseline/phaseline/pkg/phaseline"
)

const fieldRepository = "spec.source.gitRepository"

var gitRepository = schema.GroupKind{Group: "source.toolkit.fluxcd.io", Kind: "GitRepository"}

// fetchArchive returns the files of the Template's GitRepository. Each artifact is downloaded once.
func (w *templateWorkload) fetchArchive(ctx context.Context, req *templateRequest) (*archive, error) {
	repository, err := readRepository(ctx, req)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", fieldRepository, err)
	}
	ref := phaseline.RefTo(repository)
	artifact := func(field string) string { return textAt(repository, "status", "artifact", field) }
	url, digest := artifact("url"), artifact("digest")
	if url == "" {
		return nil, phaseline.Wait(phaseline.ReasonDependencyNotReady, "%s has no artifact yet", ref)
	}

	id := fmt.Sprintln(url, digest, artifact("checksum"), artifact("revision"))
	do := func(ctx context.Context) (*archive, error) {
		a, err := w.archives.get(ctx, id, func() (map[string]string, error) {
			return download(ctx, w.options.client(), url, digest)
		})
		if err != nil {
			return nil, fmt.Errorf("download the artifact of %s: %w", ref, err)
		}
		return a, nil
	}
	return phaseline.Fetch(req, phaseline.Call[*archive]{Name: "download", Input: id, Do: do, Raw: true})
}

func readRepository(ctx context.Context, req *templateRequest) (*unstructured.Unstructured, error) {
	spec := req.Object.Spec.Source.GitRepository
	for _, version := range []string{"v1", "v1beta2", "v1beta1"} {
		ref := phaseline.NewRef(gitRepository.WithVersion(version), spec.Namespace, spec.Name)
		// Reading a version that is not served would fail the pass.
		if _, err := req.IsNamespaced(ctx, ref.GroupVersionKind); phaseline.IsNotServed(err) {
			continue
		}
		repository := ref.Object()
		err := req.Reader.Get(ctx, ref.Key(), repository)
		if apierrors.IsNotFound(err) {
			return nil, phaseline.Wait(phaseline.ReasonDependencyNotReady, "%s does not exist", ref)
		}
		return repository, err
	}
	return nil, phaseline.Wait(phaseline.ReasonKindNotServed,
		"the cluster does not serve %s; is Flux installed?", gitRepository)
}

package cluster

import (
	"context"
	"encoding/json"
	"fmt"
	"io"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/phaseline/phaseline/internal/kube/jsontree"
)

const acceptMetadataList = "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1,application/json"

type listed struct {
	metav1.ListMeta
	items []*item
}

// listPage returns one page of a cache's list, as items. Each object is cut down as it arrives, since client-go
// would hold the full page first, and a page of 500 can be hundreds of megabytes.
func (f *reflector) listPage(ctx context.Context, options metav1.ListOptions) (page listed, err error) {
	accept := runtime.ContentTypeJSON
	if f.key.scope.isMetadata() {
		accept = acceptMetadataList
	}
	body, err := f.cluster.Discovery().RESTClient().Get().
		AbsPath(pathOf(f.mapping.Resource.GroupVersion()), f.mapping.Resource.Resource).
		SpecificallyVersionedParams(&options, metav1.ParameterCodec, metav1.SchemeGroupVersion).
		SetHeader("Accept", accept).Stream(ctx)
	if err != nil {
		return listed{}, err
	}
	defer body.Close()

	page.ListMeta, err = decodeList(body, func(encoded []byte) error {
		content, err := jsontree.Decode(encoded)
		if err != nil {
			return err
		}
		obj := &unstructured.Unstructured{Object: content}
		// The items of a built-in kind do not state it.
		obj.SetGroupVersionKind(f.key.gvk)
		trimmed, err := f.store.trim(obj)
		if err == nil {
			page.items = append(page.items, f.store.holdListed(trimmed))
		}
		return err
	})
	if err != nil {
		return listed{}, fmt.Errorf("read the list: %w", err)
	}
	return page, nil
}

// decodeList calls each for every item of a JSON list. A list that breaks off is an error.
func decodeList(body io.Reader, each func([]byte) error) (list metav1.ListMeta, err error) {
	decoder := json.NewDecoder(body)
	var value json.RawMessage
	err = within(decoder, func() error {
		field, err := decoder.Token()
		switch {
		case err != nil:
			return err
		case field == "metadata":
			return decoder.Decode(&list)
		case field != "items":
			return decoder.Decode(&value)
		}
		return within(decoder, func() error {
			if err := decoder.Decode(&value); err != nil {
				return err
			}
			return each(value)
		})
	})
	return list, err
}

// within calls next for each member of the object or array that the decoder has come to. Null has none.
func within(decoder *json.Decoder, next func() error) error {
	if opening, err := decoder.Token(); opening == nil {
		return err
	}
	for decoder.More() {
		if err := next(); err != nil {
			return err
		}
	}
	_, err := decoder.Token()
	return err
}

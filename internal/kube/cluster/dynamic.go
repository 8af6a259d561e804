package cluster

import (
	"io"
	"net/http"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"

	"github.com/phaseline/phaseline/internal/kube/jsontree"
)

// newDynamic returns client-go's dynamic client, with a codec that parses an object once. Its own parses a reply
// three times, and a watch event six times.
//
// Built-in kinds go as JSON too. Protobuf would silently drop each field that only one side knows.
func newDynamic(config *rest.Config, httpClient *http.Client) (dynamic.Interface, error) {
	config = dynamic.ConfigFor(config)
	config.GroupVersion = nil
	config.NegotiatedSerializer = newSerializer(config.NegotiatedSerializer)
	restClient, err := rest.UnversionedRESTClientForConfigAndClient(config, httpClient)
	return dynamic.New(restClient), err
}

type serializer struct {
	runtime.NegotiatedSerializer
	mediaTypes []runtime.SerializerInfo
}

func newSerializer(usual runtime.NegotiatedSerializer) serializer {
	info, _ := runtime.SerializerInfoForMediaType(usual.SupportedMediaTypes(), runtime.ContentTypeJSON)
	info.Serializer = codec{info.Serializer}
	info.StreamSerializer = &runtime.StreamSerializerInfo{
		EncodesAsText: true, Serializer: info.Serializer, Framer: lineFramer{info.StreamSerializer.Framer},
	}
	return serializer{usual, []runtime.SerializerInfo{info}}
}

func (s serializer) SupportedMediaTypes() []runtime.SerializerInfo { return s.mediaTypes }

// codec leaves what has no name, such as a list or a Status, and all faults to the usual one.
type codec struct{ runtime.Serializer }

func (c codec) Encode(obj runtime.Object, w io.Writer) error {
	u, isObject := obj.(*unstructured.Unstructured)
	if !isObject {
		return c.Serializer.Encode(obj, w)
	}
	return withJSON(u.Object, func(data []byte) error {
		_, err := w.Write(data)
		return err
	})
}

func (c codec) Decode(
	data []byte, defaults *schema.GroupVersionKind, into runtime.Object,
) (runtime.Object, *schema.GroupVersionKind, error) {
	switch into := into.(type) {
	case *metav1.WatchEvent:
		return into, nil, decodeEvent(data, into)
	case nil:
		if obj := peek(data); obj.key.Name != "" {
			return obj, &schema.GroupVersionKind{}, nil
		}
	case *unstructured.Unstructured:
		content, err := jsontree.Decode(data)
		if decoded := (unstructured.Unstructured{Object: content}); err == nil && decoded.GetName() != "" {
			*into = decoded
			return into, new(decoded.GroupVersionKind()), nil
		}
	}
	return c.Serializer.Decode(data, defaults, into)
}

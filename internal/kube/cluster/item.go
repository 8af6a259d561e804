package cluster

import (
	"bytes"
	"sync"
	"sync/atomic"
	"weak"

	"github.com/klauspost/compress/s2"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/phaseline/phaseline/internal/kube/jsontree"
)

// item is an object as a store holds it: as it is, or packed. What it holds never changes. A nil item is no object.
type item struct {
	key     types.NamespacedName
	version string

	full   client.Object
	packed []byte
	packer *packer

	// unpacked is the object until the garbage collector finds that nobody uses it. So a pass unpacks a child at most
	// once, and not at all if it has just written it.
	mu       sync.Mutex
	unpacked weak.Pointer[unstructured.Unstructured]
}

// packer makes the items of one store. It trades a decoding for memory: the maps of an Unstructured take several times
// the room of its JSON, and most of that JSON is the same in all objects of a kind.
type packer struct {
	// dictionary is the first object that was packed.
	dictionary *s2.Dict
	// identity is set if the objects are PartialObjectMetadata, which is packed as protobuf.
	identity   *metav1.TypeMeta
	first      sync.Once
	isDisabled atomic.Bool
}

var buffers = sync.Pool{New: func() any { return new([]byte) }}

// withJSON lends the JSON of a value to use.
func withJSON(value any, use func([]byte) error) (err error) {
	buffer, _ := buffers.Get().(*[]byte)
	defer buffers.Put(buffer)
	*buffer, err = jsontree.Append((*buffer)[:0], value)
	if err != nil {
		return err
	}
	return use(*buffer)
}

func (p *packer) hold(obj client.Object) *item {
	if obj == nil {
		return nil
	}
	held := &item{key: client.ObjectKeyFromObject(obj), version: obj.GetResourceVersion(), packer: p}
	u, isUnstructured := obj.(*unstructured.Unstructured)
	identity, isIdentity := obj.(*metav1.PartialObjectMetadata)
	// Neither encoding can fail on what came out of a decoder.
	switch {
	case p.isDisabled.Load() || !isUnstructured && !isIdentity:
		held.full = obj
	case isIdentity:
		encoded, _ := identity.ObjectMeta.Marshal()
		held.packed = p.compress(encoded, &identity.TypeMeta)
	default:
		held.unpacked = weak.Make(u)
		_ = withJSON(u.Object, func(encoded []byte) error {
			held.packed = p.compress(encoded, nil)
			return nil
		})
	}
	return held
}

func (p *packer) compress(encoded []byte, identity *metav1.TypeMeta) []byte {
	p.first.Do(func() {
		// An object is longer than the shortest dictionary, since it states its kind or has all fields of its metadata.
		p.dictionary, p.identity = s2.MakeDict(bytes.Clone(encoded), nil), identity
	})
	buffer, _ := buffers.Get().(*[]byte)
	defer buffers.Put(buffer)
	*buffer = p.dictionary.Encode((*buffer)[:cap(*buffer)], encoded)
	return bytes.Clone(*buffer)
}

func (i *item) object() client.Object {
	switch {
	case i == nil:
		return nil
	case i.full != nil:
		return i.full
	}
	i.mu.Lock()
	defer i.mu.Unlock()
	if obj := i.unpacked.Value(); obj != nil {
		return obj
	}

	// No step can fail on what hold has encoded.
	buffer, _ := buffers.Get().(*[]byte)
	defer buffers.Put(buffer)
	*buffer, _ = i.packer.dictionary.Decode((*buffer)[:cap(*buffer)], i.packed)
	if i.packer.identity != nil {
		identity := &metav1.PartialObjectMetadata{TypeMeta: *i.packer.identity}
		_ = identity.ObjectMeta.Unmarshal(*buffer)
		return identity
	}
	obj := &unstructured.Unstructured{}
	obj.Object, _ = jsontree.Decode(*buffer)
	i.unpacked = weak.Make(obj)
	return obj
}

func (i *item) resourceVersion() string {
	if i == nil {
		return ""
	}
	return i.version
}

// equal also compares the content: an object may have no version, and a restored etcd gives the same ones out again.
func (i *item) equal(other *item) bool {
	switch {
	case i == nil || other == nil:
		return i == other
	case i.version != other.version:
		return false
	}
	return i.packed != nil && bytes.Equal(i.packed, other.packed) ||
		equality.Semantic.DeepEqual(i.object(), other.object())
}

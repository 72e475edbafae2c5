package export

import (
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
	"math"
	"slices"
)

const generator = "mappipe brushmesh"

// builder is a glTF document under way, with its one buffer.
type builder struct {
	Scene
	doc  document
	data []byte

	materials map[*look]int // nil stands for the colliders'
	textures  map[textureJSON]int
	images    map[*picture]int
	pictures  []*picture // one for each image
	vertices  vertices
}

func build(scene Scene) *builder {
	b := &builder{Scene: scene, materials: map[*look]int{}, textures: map[textureJSON]int{}, images: map[*picture]int{}}
	b.doc.Asset = assetInfo{"2.0", generator}
	for _, m := range scene.Meshes {
		b.addNodes(m)
	}
	return b
}

// WriteGLTF writes a glTF file. Its buffer and images go beside it, or if there is no such place, into it.
func WriteGLTF(out io.Writer, scene Scene) (err error) {
	b := build(scene)
	inline := func(kind string, content []byte) string {
		return "data:" + kind + ";base64," + base64.StdEncoding.EncodeToString(content)
	}
	for i, p := range b.pictures {
		image := &b.doc.Images[i]
		if b.Beside == nil {
			image.URI = inline(image.MIMEType, p.content)
			continue
		}
		if image.URI, err = b.Beside.pathOf(p); err != nil {
			return err
		}
	}
	switch {
	case len(b.data) == 0:
	case b.Beside == nil:
		b.doc.Buffers = []buffer{{inline("application/octet-stream", b.data), len(b.data)}}
	default:
		name := plain(b.Beside.Stem) + ".bin"
		if err := b.Beside.Write(name, b.data); err != nil {
			return err
		}
		b.doc.Buffers = []buffer{{name, len(b.data)}}
	}
	return json.NewEncoder(out).Encode(&b.doc)
}

// WriteGLB writes glTF's binary form, which holds everything.
func WriteGLB(out io.Writer, scene Scene) error {
	b := build(scene)
	for i, p := range b.pictures {
		start := len(b.data)
		b.data = append(b.data, p.content...)
		b.doc.Images[i].BufferView = new(b.endView(start, 0))
	}
	if len(b.data) > 0 {
		b.doc.Buffers = []buffer{{ByteLength: len(b.data)}}
	}
	text, err := json.Marshal(&b.doc)
	if err != nil {
		return err
	}
	const version, headerSize, chunkHeaderSize = 2, 12, 8
	text = padded(text, ' ')
	words, size := binary.LittleEndian.AppendUint32, uint64(headerSize+chunkHeaderSize+len(text))
	if len(b.data) > 0 {
		size += uint64(chunkHeaderSize + len(b.data))
	}
	if size > math.MaxUint32 {
		return errors.New("the mesh is too large for GLB, which ends at 4 GiB; write glTF, or use --split")
	}
	head := words(words(words([]byte("glTF"), version), uint32(size)), uint32(len(text)))
	if head = append(append(head, "JSON"...), text...); len(b.data) > 0 {
		head = append(words(head, uint32(len(b.data))), "BIN\x00"...)
	}
	if _, err := out.Write(head); err != nil {
		return err
	}
	_, err = out.Write(b.data)
	return err
}

// padded fills data up to a multiple of four bytes.
func padded(data []byte, filler byte) []byte {
	for len(data)%4 != 0 {
		data = append(data, filler)
	}
	return data
}

// endView makes a view of the buffer from some place to its end.
func (b *builder) endView(start, target int) int {
	view := bufferView{ByteOffset: start, ByteLength: len(b.data) - start, Target: target}
	b.data = padded(b.data, 0)
	return push(&b.doc.BufferViews, view)
}

// push appends an item, and returns its index.
func push[T any](list *[]T, item T) int {
	*list = append(*list, item)
	return len(*list) - 1
}

// ensure returns an item's index in a short list, to which it is added if it is not there.
func ensure[T comparable](list *[]T, item T) int {
	if i := slices.Index(*list, item); i >= 0 {
		return i
	}
	return push(list, item)
}

package export

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/go-json-experiment/json"
	jsonv1 "github.com/go-json-experiment/json/v1"
)

const generator = "mappipe brushmesh"

// gltfBuilder holds a glTF document that is being built, with its single buffer.
type gltfBuilder struct {
	Scene
	doc  document
	data chunks

	materials  map[*exportedMaterial]int // the nil key stands for the collision material
	textures   map[textureJSON]int
	images     map[*imageFile]int
	imageFiles []*imageFile // a file for each entry of doc.Images
	vertices   vertexBuffer
}

func buildGLTF(scene Scene) *gltfBuilder {
	b := &gltfBuilder{
		Scene:     scene,
		materials: map[*exportedMaterial]int{},
		textures:  map[textureJSON]int{},
		images:    map[*imageFile]int{},
	}
	b.doc.Asset = assetInfo{"2.0", cmp.Or(scene.Mark, generator)}
	for _, m := range scene.Meshes {
		b.addNodes(m)
	}
	return b
}

// WriteGLTF writes a glTF file. The buffer and images go into sidecar files, or are embedded if the scene has no
// Sidecars.
func WriteGLTF(out io.Writer, scene Scene) (err error) {
	b := buildGLTF(scene)
	for i, file := range b.imageFiles {
		image := &b.doc.Images[i]
		if b.Sidecars == nil {
			image.URI = "data:" + image.MIMEType + ";base64," + base64.StdEncoding.EncodeToString(file.content)
			continue
		}
		image.URI, err = b.Sidecars.pathOf(file)
		if err != nil {
			return err
		}
	}
	switch {
	case b.data.size == 0:
	case b.Sidecars == nil:
		return b.writeInline(out)
	default:
		name := bufferName(b.Sidecars.Stem)
		if err := b.Sidecars.Write(name, b.data.joined()); err != nil {
			return err
		}
		b.doc.Buffers = []buffer{{name, b.data.size}}
	}
	if err := b.doc.write(out); err != nil {
		return err
	}
	_, err = io.WriteString(out, "\n")
	return err
}

// writeInline writes the document with its buffer embedded. The buffer may be large, so it comes last and is
// encoded as it is written.
func (b *gltfBuilder) writeInline(out io.Writer) error {
	var text chunks
	if err := b.doc.write(&text); err != nil {
		return err
	}
	last := &text.pieces[len(text.pieces)-1]
	*last = append(bytes.TrimSuffix(*last, []byte("}")), `,"buffers":[{"uri":"data:application/octet-stream;base64,`...)
	encoder := base64.NewEncoder(base64.StdEncoding, out)
	if err := cmp.Or(text.writeTo(out), b.data.writeTo(encoder), encoder.Close()); err != nil {
		return err
	}
	_, err := fmt.Fprintf(out, `","byteLength":%d}]}`+"\n", b.data.size)
	return err
}

// write writes the document as JSON. It sorts the keys of maps, and repairs text that is not valid UTF-8.
func (d *document) write(out io.Writer) error {
	return json.MarshalWrite(out, d, jsonv1.DefaultOptionsV1())
}

// WriteGLB writes glTF's binary form, which holds everything.
func WriteGLB(out io.Writer, scene Scene) error {
	b := buildGLTF(scene)
	for i, file := range b.imageFiles {
		b.doc.Images[i].BufferView = new(b.addView(file.content, 0))
	}
	if b.data.size > 0 {
		b.doc.Buffers = []buffer{{ByteLength: b.data.size}}
	}
	length, writeText, err := b.doc.measure()
	if err != nil {
		return err
	}
	const version, headerSize, chunkHeaderSize = 2, 12, 8
	words, between := binary.LittleEndian.AppendUint32, padding(length, ' ')
	length += len(between)
	size := uint64(headerSize + chunkHeaderSize + length)
	if b.data.size > 0 {
		between = append(words(between, uint32(b.data.size)), "BIN\x00"...)
		size += uint64(chunkHeaderSize + b.data.size)
	}
	if size > math.MaxUint32 {
		return errors.New("the mesh is too large for GLB, which ends at 4 GiB; write glTF, or use --split")
	}
	head := append(words(words(words([]byte("glTF"), version), uint32(size)), uint32(length)), "JSON"...)
	_, err = out.Write(head)
	err = cmp.Or(err, writeText(out))
	if err == nil {
		_, err = out.Write(between)
	}
	return cmp.Or(err, b.data.writeTo(out))
}

// measure returns the length of the document's JSON, and a function that writes the JSON. A long document is
// marshalled twice, to save memory.
func (d *document) measure() (length int, write func(io.Writer) error, err error) {
	const manyNodes = 20_000
	if len(d.Nodes) > manyNodes {
		var count byteCounter
		err = d.write(&count)
		return int(count), d.write, err
	}
	var text chunks
	err = d.write(&text)
	return text.size, text.writeTo, err
}

// addView adds some bytes to the buffer, and returns the index of their view.
func (b *gltfBuilder) addView(content []byte, target int) int {
	view := bufferView{ByteOffset: b.data.size, ByteLength: len(content), Target: target}
	b.data.add(content)
	if filler := padding(b.data.size, 0); len(filler) > 0 {
		b.data.add(filler)
	}
	return push(&b.doc.BufferViews, view)
}

// padding returns the filler bytes that bring a length up to a multiple of four.
func padding(length int, filler byte) []byte { return bytes.Repeat([]byte{filler}, -length&3) }

// push appends an item, and returns its index.
func push[T any](list *[]T, item T) int {
	*list = append(*list, item)
	return len(*list) - 1
}

// appendUnique returns an item's index in a short list, and first appends the item if the list lacks it.
func appendUnique[T comparable](list *[]T, item T) int {
	if i := slices.Index(*list, item); i >= 0 {
		return i
	}
	return push(list, item)
}

package imageio

import (
	"cmp"
	"slices"
)

// Histogram counts colours, to choose a palette for them. Its zero value is empty.
type Histogram struct {
	bucketIndex []int32 // by keyOf a colour: one more than its index in buckets, or 0
	buckets     []bucket
}

// bucket holds colours that differ only in their lowest bits.
type bucket struct {
	key   int32
	count float64
	sum   [3]float64
	index uint8 // in the palette
}

// keptBits is how many of the upper bits of each channel select a colour's bucket.
const keptBits = 6

func keyOf(c [3]uint8) int32 {
	const drop = 8 - keptBits
	return int32(c[0]>>drop)<<(2*keptBits) | int32(c[1]>>drop)<<keptBits | int32(c[2]>>drop)
}

// Add counts a pixel.
func (h *Histogram) Add(c [3]uint8) {
	if h.bucketIndex == nil {
		h.bucketIndex = make([]int32, 1<<(3*keptBits))
	}
	key := keyOf(c)
	if h.bucketIndex[key] == 0 {
		h.buckets = append(h.buckets, bucket{key: key})
		h.bucketIndex[key] = int32(len(h.buckets))
	}
	b := &h.buckets[h.bucketIndex[key]-1]
	b.count++
	for k, x := range c {
		b.sum[k] += float64(x)
	}
}

// Clear forgets all pixels.
func (h *Histogram) Clear() {
	for _, b := range h.buckets {
		h.bucketIndex[b.key] = 0
	}
	h.buckets = h.buckets[:0]
}

// cluster is a set of buckets that share one colour of the palette.
type cluster struct {
	buckets  []*bucket
	mean     [3]float64
	axis     int     // the channel in which the colours vary most
	variance float64 // the sum of the squared deviations in that channel
}

func newCluster(buckets []*bucket) cluster {
	c := cluster{buckets: buckets}
	count := 0.0
	var sum, squares [3]float64
	for _, b := range buckets {
		count += b.count
		for k, x := range b.sum {
			sum[k] += x
			squares[k] += x * x / b.count
		}
	}
	for k := range sum {
		c.mean[k] = sum[k] / count
		if variance := squares[k] - sum[k]*c.mean[k]; variance > c.variance && len(buckets) > 1 {
			c.axis = k
			c.variance = variance
		}
	}
	return c
}

// Palette returns at most limit colours, where limit is at most 256. It repeatedly splits the cluster with the
// greatest variance at its mean.
func (h *Histogram) Palette(limit int) (palette [][3]uint8) {
	if len(h.buckets) == 0 {
		return nil
	}
	all := make([]*bucket, len(h.buckets))
	for i := range all {
		all[i] = &h.buckets[i]
	}
	clusters := []cluster{newCluster(all)}
	for len(clusters) < limit {
		slices.SortStableFunc(clusters, func(a, b cluster) int { return cmp.Compare(b.variance, a.variance) })
		widest := clusters[0]
		below := 0
		for i, b := range widest.buckets {
			if b.sum[widest.axis] < widest.mean[widest.axis]*b.count {
				widest.buckets[i], widest.buckets[below] = widest.buckets[below], widest.buckets[i]
				below++
			}
		}
		if widest.variance == 0 || below == 0 || below == len(widest.buckets) {
			break
		}
		clusters[0] = newCluster(widest.buckets[:below])
		clusters = append(clusters, newCluster(widest.buckets[below:]))
	}
	for i, c := range clusters {
		palette = append(palette, [3]uint8{uint8(c.mean[0] + 0.5), uint8(c.mean[1] + 0.5), uint8(c.mean[2] + 0.5)})
		for _, b := range c.buckets {
			b.index = uint8(i)
		}
	}
	return palette
}

// Index returns a counted colour's index in the palette that [Histogram.Palette] last returned.
func (h *Histogram) Index(c [3]uint8) uint8 { return h.buckets[h.bucketIndex[keyOf(c)]-1].index }

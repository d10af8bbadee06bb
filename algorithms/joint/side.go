package joint

import (
	"context"

	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/parallel"
)

// A side is the rows or the columns of a layer, as vectors that are packed a stretch at a time.
type side struct {
	vectors, length int
	fill            func(ctx context.Context, stretch *kernel.Panels[float32], from int) error
}

// eachStretch visits the stretches in order, so that sums over them do not depend on the threads.
func (s side) eachStretch(ctx context.Context, visit func(packed *kernel.Panels[float32], from, to int) error) error {
	const mostValues = 1 << 22
	stretch := min(max(mostValues/s.vectors, 256), 2048)
	var packed *kernel.Panels[float32]
	for from := 0; from < s.length; from += stretch {
		to := min(from+stretch, s.length)
		if from == 0 || to-from < stretch {
			packed = kernel.NewPanels[float32](s.vectors, to-from)
		}
		if err := s.fill(ctx, packed, from); err != nil {
			return err
		}
		if err := visit(packed, from, to); err != nil {
			return err
		}
	}
	return nil
}

// products returns the dot product of each row of others with each vector.
func (s side) products(ctx context.Context, others kernel.Matrix[float64]) (kernel.Matrix[float64], error) {
	sums := kernel.NewMatrix[float64](others.Rows, s.vectors)
	return sums, s.eachStretch(ctx, func(packed *kernel.Panels[float32], from, to int) error {
		narrowed, err := kernel.Pack(ctx, others.Rows, to-from, func(i int, vector []float32) {
			for j, v := range others.Row(i)[from:to] {
				vector[j] = float32(v)
			}
		})
		if err != nil {
			return err
		}
		return kernel.Product(parallel.WithProgress(ctx, nil), narrowed, packed, func(block *kernel.Block[float32]) {
			for i := range block.Rows {
				row := sums.Row(block.Top + i)[block.Left:]
				for j, product := range block.Row(i) {
					row[j] += float64(product)
				}
			}
		})
	})
}

// A gram matrix holds the products of a side's vectors with each other, in strips of columns.
// That of the shorter side takes at most half the room of the layer.
type gram []kernel.Matrix[float32]

func (s side) gram(ctx context.Context) (gram, error) {
	width := kernel.StripWidth[float32]()
	g := make(gram, (s.vectors+width-1)/width)
	for strip := range g {
		g[strip] = kernel.NewMatrix[float32](len(g)*width, width)
	}
	err := s.eachStretch(ctx, func(packed *kernel.Panels[float32], _, _ int) error {
		return kernel.Product(parallel.WithProgress(ctx, nil), packed, packed, g.add)
	})
	for right := range g {
		for left := range right {
			kernel.TransposeSquare(g[left].Row(right*width), width, g[right].Row(left*width), width)
		}
	}
	return g, err
}

func (g gram) add(block *kernel.Block[float32]) {
	width := g[0].Columns
	for left := 0; left < block.Columns; left += width {
		for i := range block.Rows {
			sums := g[(block.Left+left)/width].Row(block.Top + i)
			for j, product := range block.Row(i)[left:min(left+width, block.Columns)] {
				sums[j] += product
			}
		}
	}
}

// multiply sets image to g times vector. They may be the same.
func (g gram) multiply(ctx context.Context, image, vector []float64) error {
	weights, width := kernel.NewSparse[float32](len(vector)), g[0].Columns
	for i, v := range vector {
		weights.Append(i, float32(v))
	}
	weights.EndRow()
	const stripsPerTask = 8
	return parallel.Ranges(ctx, len(g), stripsPerTask, func(_, from, to int) error {
		sums := kernel.NewMatrix[float32](1, width)
		for strip := from; strip < to; strip++ {
			weights.Multiply(sums, 0, g[strip])
			part := image[strip*width : min((strip+1)*width, len(image))]
			for j := range part {
				part[j] = float64(sums.Data[j])
			}
		}
		return nil
	})
}

package preprocess

// A Scale is what a layer's values were taken to be.
type Scale string

// The scales. The first two are linear.
const (
	Counts      Scale = "counts"      // or anything else that grows with a sample's depth, such as FPKM
	Intensities Scale = "intensities" // far above zero wherever they were measured
	Fractions   Scale = "fractions"   // within 0 to 1
	Calls       Scale = "calls"       // a few distinct values
	Continuous  Scale = "continuous"  // logarithms, ratios, z-scores and the like
)

// A Transform puts values on a logarithmic scale.
type Transform string

// The transforms.
const (
	Auto   Transform = "auto"    // one of the others, by the layer's scale
	None   Transform = "none"    // x
	Log2   Transform = "log2"    // log2(x + 1)
	LogCPM Transform = "log_cpm" // the same, of counts per million, without barely expressed features
)

// Zeros says what a zero means.
type Zeros string

// The meanings of zero.
const (
	ZerosAuto    Zeros = "auto" // missing among intensities, and else a value
	ZerosMissing Zeros = "missing"
	ZerosValue   Zeros = "value"
)

// A Normalization evens out how much of each sample was loaded.
type Normalization string

// The normalizations.
const (
	NormalizeAuto   Normalization = "auto"   // median for intensities, and wherever the offsets are large
	NormalizeMedian Normalization = "median" // subtracts each sample's offset
	NormalizeNone   Normalization = "none"
)

// Choices say how a layer is treated. Those of a prepared [Layer] hold no auto, so they repeat it.
type Choices struct {
	Transform Transform
	Zeros     Zeros
	Normalize Normalization
}

// settleValues replaces auto in the choices that apply to single values.
func (c Choices) settleValues(scale Scale) Choices {
	if c.Transform == Auto {
		switch scale {
		case Counts:
			c.Transform = LogCPM
		case Intensities:
			c.Transform = Log2
		default:
			c.Transform = None
		}
	}
	if c.Zeros == ZerosAuto {
		c.Zeros = ZerosValue
		if scale == Intensities && c.Transform != LogCPM {
			c.Zeros = ZerosMissing
		}
	}
	return c
}

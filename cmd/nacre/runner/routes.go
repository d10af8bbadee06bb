package runner

import (
	"maps"
	"slices"
	"strings"

	"github.com/nacre-omics/nacre/service/jobkind"
)

// routes is what a server's OpenAPI description says of the parameters of each GET.
type routes struct {
	Paths map[string]struct {
		Get struct{ Parameters []parameter }
	}
}

type parameter struct {
	Name   string
	Schema struct{ Enum jsonList }
}

const resultRoutes = "/v1/jobs/{id}/"

// These formats say again what TSV says.
var redundantFormats = []string{"json", "csv", "npy"}

func isFigure(format string) bool { return format == "svg" || format == "png" }

func figuresAmong(formats []string) []string {
	return slices.DeleteFunc(formats, func(format string) bool { return !isFigure(format) })
}

func (r routes) parameter(result, name string) (parameter, bool) {
	for _, p := range r.Paths[resultRoutes+result].Get.Parameters {
		if p.Name == name {
			return p, true
		}
	}
	return parameter{}, false
}

// formats lists the formats in which to save a result.
func (r routes) formats(result string) (formats []string) {
	offered, _ := r.parameter(result, "format")
	for _, value := range offered.Schema.Enum {
		format, _ := value.(string)
		if !slices.Contains(redundantFormats, format) {
			formats = append(formats, format)
		}
	}
	return formats
}

// ofRows lists the routes that each row of a table has, such as survival/{comparison}.
func (r routes) ofRows(table string) (results []string) {
	for _, path := range slices.Sorted(maps.Keys(r.Paths)) {
		if strings.HasPrefix(path, resultRoutes+table+"/{") {
			results = append(results, strings.TrimPrefix(path, resultRoutes))
		}
	}
	return results
}

// fileNames lists the files and folders that a job of this kind may put at the top of its folder.
func (r routes) fileNames(kind jobkind.Kind) []string {
	names := []string{requestFile, jobFile, reportFile}
	for _, declared := range kind.Results {
		for _, format := range r.formats(declared.Name) {
			names = append(names, declared.Name+"."+format)
		}
		if len(r.layerFormats(declared)) > 0 || len(r.ofRows(declared.Name)) > 0 {
			names = append(names, declared.Name)
		}
	}
	return names
}

// layerFormats lists the formats in which to save each layer's part of a result. A table has all layers' rows already.
func (r routes) layerFormats(declared jobkind.Result) []string {
	_, byLayer := r.parameter(declared.Name, "layer")
	if !byLayer {
		return nil
	}
	if declared.Row != nil {
		return figuresAmong(r.formats(declared.Name))
	}
	return r.formats(declared.Name)
}

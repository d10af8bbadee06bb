package api

import (
	_ "embed"
	"html/template"
	"net/http"

	"github.com/swaggest/swgui"
	"github.com/swaggest/swgui/v5emb"
)

//go:embed docs.html
var docsHead string

// docsRoutes serves Swagger UI on the API's description.
func (a *API) docsRoutes() {
	docs := v5emb.NewHandlerWithConfig(swgui.Config{
		Title: "Nacre", SwaggerJSON: "/openapi.yaml", BasePath: "/docs", AppendHead: template.HTML(docsHead),
		SettingsUI: map[string]string{
			"validatorUrl": "null", "defaultModelsExpandDepth": "0", "docExpansion": `"list"`, "requestInterceptor": "nameUpload",
		},
	})
	a.router.Method(http.MethodGet, "/docs", docs)
	a.router.Method(http.MethodGet, "/docs/*", docs)
	a.router.Method(http.MethodGet, "/", http.RedirectHandler("/docs", http.StatusFound))
}

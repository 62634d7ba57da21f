package site

import (
	"cmp"
	"encoding/json"
	"maps"
)

const productName = "Impatience"

// A Site is what sets one installation apart. The zero Site is called Impatience and has its host to itself.
type Site struct {
	// Root is the path that the site is under, such as "/cards", or "".
	Root string
	Brand
}

// A Brand is how an operator presents a site. Every field is optional.
type Brand struct {
	Name  string
	Logo  *Logo
	About *About
}

func (b Brand) name() string { return cmp.Or(b.Name, productName) }

// files returns, by URL, the files that differ between sites. They take the place of the client's.
func (s Site) files() map[string]file {
	files := map[string]file{manifestURL: newFile(manifestURL, s.manifest(), "no-cache")}
	if s.Logo != nil {
		maps.Copy(files, s.Logo.files)
	}
	if s.About != nil {
		files[aboutURL] = s.About.file
	}
	return files
}

const manifestURL = "/manifest.webmanifest"

// manifest returns what a browser needs to install the site as an app.
func (s Site) manifest() []byte {
	type icon struct {
		Src     string `json:"src"`
		Sizes   string `json:"sizes"`
		Type    string `json:"type"`
		Purpose string `json:"purpose,omitempty"`
	}
	icons := []icon{
		{s.Root + smallIconURL, "192x192", "image/png", ""},
		{s.Root + largeIconURL, "512x512", "image/png", ""},
	}
	switch {
	case s.Logo == nil: // Only our own icon is drawn to be cropped.
		icons = append(icons, icon{s.Root + largeIconURL, "512x512", "image/png", "maskable"})
	case s.Logo.url == svgLogoURL:
		icons = []icon{{s.Root + svgLogoURL, "any", "image/svg+xml", ""}}
	}
	manifest, _ := json.Marshal(map[string]any{ // Strings cannot fail.
		"id":               s.Root + "/",
		"start_url":        s.Root + "/",
		"name":             s.name(),
		"short_name":       s.name(),
		"description":      "Solitaire, as a race. Everyone gets the same cards, and the first to clear them wins.",
		"display":          "standalone",
		"background_color": "#14503b",
		"theme_color":      "#14503b",
		"categories":       []string{"games"},
		"icons":            icons,
	})
	return manifest
}

package site

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	_ "image/jpeg" // Registers the format.
	"image/png"
	"io"

	"golang.org/x/image/draw"
	_ "golang.org/x/image/webp" // Registers the format.
	"golang.org/x/text/encoding/charmap"
)

// MaxLogoBytes is the most that [NewLogo] should be given.
const MaxLogoBytes = 1 << 20

const (
	maxLogoSide = 4096 // pixels

	pngLogoURL   = "/logo.png"
	svgLogoURL   = "/logo.svg"
	smallIconURL = "/icon-192.png"
	largeIconURL = "/icon-512.png"
	tabIconURL   = "/favicon.ico"
)

// A Logo is an operator's picture, in each form that the site needs.
type Logo struct {
	url     string // for the header
	iconURL string // for the browser's tab
	files   map[string]file
}

// NewLogo takes a PNG, JPEG, WebP or SVG file. Link previews and iOS show no SVG, so with one they keep our icon.
func NewLogo(data []byte) (*Logo, error) {
	size, format, err := image.DecodeConfig(bytes.NewReader(data))
	switch {
	case errors.Is(err, image.ErrFormat):
		return newSVGLogo(data)
	case size.Width > maxLogoSide || size.Height > maxLogoSide:
		return nil, fmt.Errorf("it is %d × %d pixels; scale it down to at most %d a side", size.Width, size.Height, maxLogoSide)
	}
	picture, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("it is a damaged %s file (%w); export it again", format, err)
	}
	picture = scaled(picture, 512, 512) // The rest is quick from here.

	// A home screen turns transparency black, and rounds the corners.
	onWhite := func(side int) image.Image { return centred(picture, side, side/10, image.White) }
	logo := &Logo{url: pngLogoURL, iconURL: tabIconURL, files: map[string]file{}}
	for url, version := range map[string]image.Image{
		pngLogoURL:              scaled(picture, 384, 128),
		tabIconURL:              centred(picture, 64, 0, image.Transparent),
		smallIconURL:            onWhite(192),
		largeIconURL:            onWhite(512),
		"/apple-touch-icon.png": onWhite(180),
	} {
		var encoded bytes.Buffer
		if err := png.Encode(&encoded, version); err != nil {
			return nil, err
		}
		logo.files[url] = newOperatorsFile(pngLogoURL, encoded.Bytes())
	}
	return logo, nil
}

// scaled returns a picture at the largest size that fits a width and a height.
func scaled(picture image.Image, width, height int) image.Image {
	from := picture.Bounds()
	if from.Dx()*height > from.Dy()*width {
		height = max(1, from.Dy()*width/from.Dx())
	} else {
		width = max(1, from.Dx()*height/from.Dy())
	}
	to := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.CatmullRom.Scale(to, to.Bounds(), picture, from, draw.Src, nil)
	return to
}

// centred returns a square with the picture in its middle.
func centred(picture image.Image, side, margin int, background image.Image) image.Image {
	square := image.NewRGBA(image.Rect(0, 0, side, side))
	draw.Draw(square, square.Bounds(), background, image.Point{}, draw.Src)
	picture = scaled(picture, side-2*margin, side-2*margin)
	corner := square.Bounds().Size().Sub(picture.Bounds().Size()).Div(2)
	draw.Draw(square, picture.Bounds().Add(corner), picture, image.Point{}, draw.Over)
	return square
}

// newSVGLogo checks only that a browser will draw the file. The policy that it is served under keeps it from doing more.
func newSVGLogo(data []byte) (*Logo, error) {
	decoder := xml.NewDecoder(bytes.NewReader(data))
	decoder.Strict = false // Illustrator defines entities of its own.
	// Only the tags matter here, and any bytes can be read as Latin-1.
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) {
		return charmap.ISO8859_1.NewDecoder().Reader(r), nil
	}
	var root struct{ XMLName xml.Name }
	switch err := decoder.Decode(&root); {
	case root.XMLName.Local != "svg":
		return nil, errors.New("it is not a PNG, JPEG, WebP or SVG image; export it as one of those")
	case err != nil:
		return nil, fmt.Errorf("it is a damaged SVG file (%w); export it again", err)
	case root.XMLName.Space == "":
		return nil, errors.New(`browsers will not draw it until its <svg> has xmlns="http://www.w3.org/2000/svg"`)
	}
	return &Logo{url: svgLogoURL, iconURL: svgLogoURL, files: map[string]file{svgLogoURL: newOperatorsFile(svgLogoURL, data)}}, nil
}

package present

import "mappipe/internal/level/classes"

// LinkStyle is how links of one kind are drawn, in diagrams, in pictures and on the page. Colours are 0xRRGGBB.
type LinkStyle struct {
	OnLight, OnDark uint32
	IsDashed        bool
}

// Dead and Dangling replace a link's own kind when the link is drawn.
const (
	Dead     classes.LinkKind = "dead"     // the game never acts on the link
	Dangling classes.LinkKind = "dangling" // no entity has the link's target name
)

var linkStyles = map[classes.LinkKind]LinkStyle{
	classes.Fire:     {0x1448b8, 0x6cb2ff, false},
	classes.Kill:     {0xb35900, 0xff9d45, false},
	classes.Teleport: {0x8a2be2, 0xc792ff, false},
	classes.Unlock:   {0x00827f, 0x3fd8cf, false},
	classes.Path:     {0x1e7a1e, 0x7ddb6f, true},
	classes.Aim:      {0x8b6914, 0xd9bd62, true},
	classes.Strike:   {0x1c8fd6, 0x8fe0ff, true},
	classes.Group:    {0x4f81b3, 0x9db8d4, false},
	classes.Call:     {0xc2187a, 0xf2a6d8, false},
	classes.Control:  {0x5f6b7a, 0x9db8d4, true},
	Dead:             {0x707070, 0x9a9a9a, true},
	Dangling:         {0xd81e1e, 0xff6b6b, true},
}

// StyleOf returns how links of a kind are drawn. An unknown kind, which only a hand-made record can have, is drawn
// like [classes.Fire].
func StyleOf(k classes.LinkKind) LinkStyle {
	if style, known := linkStyles[k]; known {
		return style
	}
	return linkStyles[classes.Fire]
}

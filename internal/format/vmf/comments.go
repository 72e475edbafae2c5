package vmf

import (
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/level"
)

// Comments returns a [level.CommentNode] for each comment in the source text of a block, which may be nil. It leaves
// out the entities, solids, sides and displacements in the block, since the model keeps each of their blocks.
func Comments(block *level.Node) []level.Node {
	if block == nil {
		return nil
	}
	return appendComments(nil, block)
}

func appendComments(comments []level.Node, n *level.Node) []level.Node {
	comments = appendCommentsIn(comments, n.Text.Open)
	for i := range n.Items {
		item := &n.Items[i]
		isModelled := item.InModel && (isEntity(item) || isSolid(item) || isSide(item) || isBlock(item, "dispinfo"))
		if !isModelled {
			comments = appendComments(comments, item)
		}
	}
	if n.IsBlock {
		return appendCommentsIn(comments, n.Text.Close)
	}
	// A pair's closing text begins with the quote that ends its value.
	return appendCommentsIn(comments, strings.TrimPrefix(n.Text.Close, `"`))
}

func appendCommentsIn(comments []level.Node, text string) []level.Node {
	for hasComment(text) {
		before, after, _ := strings.Cut(text, "//")
		if _, quoted, isQuoted := strings.Cut(before, `"`); isQuoted {
			_, text, _ = strings.Cut(text[len(before)-len(quoted):], `"`)
			continue
		}
		length := diag.LineLength(after)
		comments = append(comments, level.CommentNode(after[:length]))
		text = after[length:]
	}
	return comments
}

// Package predict completes a translation as it is typed.
//
// When a segment is entered, a scene is set: the translations of its terms by the one ranking,
// the memory's units and the document's rows that share words with it (examples.go), and what may
// be copied from its source. A state is the scene after some target words. It knows which source
// words are covered, and where the translator will probably turn next (order.go).
//
// A step lists the words that may follow a state and describes each by its features: what an n-gram
// model of the memory's targets says, how hard the source words in turn pull at it, and how the
// examples went on. A softmax, fitted on held-out documents, turns these into probabilities.
//
// Likely steps grow into a tree of phrases, and the list is the few of them
// that are expected to save the most keys together (shortlist.go).
package predict

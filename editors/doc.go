// Package editors holds the front ends, which are written in their editors' own languages.
// Its tests install the built packages as a user would, and drive the real editors with them.
package editors

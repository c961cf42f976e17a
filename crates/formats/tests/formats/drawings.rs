use pspace_formats::{MAX_NESTING, Reader};

use crate::{assert_reads, assert_refuses, reader};

fn graphml(keys: &str, body: &str) -> String {
    let root = r#"<graphml xmlns="http://graphml.graphdrawing.org/xmlns">"#;
    format!("{root}{keys}\n<graph edgedefault=\"undirected\">\n{body}\n</graph></graphml>")
}

#[test]
fn dot_reads_as_networkx_and_sage_write_it() {
    let dot = reader("col", "dot");
    let networkx = "strict graph {\n0 [color=blue];\n1;\n2 [color=red];\n0 -- 1 [weight=1e-05];\n}";
    assert_reads(&dot, networkx, "X.O 0-1");
    assert_reads(&dot, "graph {\n\"(0, 0)\" -- é [key=0];\n}", r#".. "(0, 0)"-é"#);
    let sage =
        "graph {\n  node_0  [label=\"7\"];\n  node_1  [label=\"x\"];\n  node_0 -- node_1;\n}";
    assert_reads(&dot, sage, ".. 7-x");
}

#[test]
fn dot_chains_groups_ports_and_comments_are_understood() {
    let text = "/* a */\n# b\nGraph \"G\" { rankdir=LR\n a -- b -- c // d\n \"a\" -- {d e}\n\
                subgraph s { node [color=red] d:n -- f:s [label=\"x;]\"] } g [label=<<b>g</b>>] }";
    assert_reads(&reader("col", "dot"), text, ".....O. a-b a-d a-e b-c d-f");
}

#[test]
fn dot_faults_are_named() {
    let dot = reader("col", "dot");
    assert_refuses(&dot, "digraph { a -> b }", "directed");
    assert_refuses(&dot, "graph {\na -- a }", "line 2: vertex a has a self-loop");
    assert_refuses(&dot, "graph {\na -- b", "expected `}`");
    assert_refuses(&dot, "graph {\n\n\"a }", "line 3: the quote");
    assert_refuses(&dot, "graph {} graph {}", "only one graph");
    assert_refuses(&dot, &format!("graph {}", "{".repeat(100_000)), "deeper than");
    let deepest = format!("graph {}a{}", "{".repeat(MAX_NESTING), "}".repeat(MAX_NESTING));
    assert_reads(&dot, &deepest, ".");
}

#[test]
fn colours_that_may_be_decoration_are_refused_or_ignored() {
    let dot = reader("col", "dot");
    for text in ["graph { a [color=green]; a -- b }", "graph { node [color=black]; a -- b }"] {
        assert_refuses(&dot, text, "--ignore-colours");
        assert_reads(&Reader { ignore_colours: true, ..dot.clone() }, text, ".. a-b");
    }
}

#[test]
fn graphml_data_goes_through_keys_and_edges_may_come_first() {
    let keys = r#"<key id="d0" for="node" attr.name="color"><default>none</default></key>"#;
    let body = r#"<edge source="a&amp;b" target="c"/><edge source="c" target="a&amp;b"/>
        <node id="a&amp;b"><data key="d0">Blue</data></node><node id="c"/><node id="d"/>"#;
    assert_reads(&reader("col", "graphml"), &graphml(keys, body), r#"X.. "a&b"-c"#);
    let prefixed = r#"<g:graphml xmlns:g="x"><g:graph><g:node id="0"/></g:graph></g:graphml>"#;
    assert_reads(&reader("col", "graphml"), prefixed, ".");
}

#[test]
fn graphml_faults_are_named() {
    let refuses =
        |body: &str, why| assert_refuses(&reader("col", "graphml"), &graphml("", body), why);
    refuses(r#"<node id="a"/><edge source="a" target="b"/>"#, "line 3: an edge ends at \"b\"");
    refuses(r#"<node id="a"/><edge source="a" target="a"/>"#, "line 3: vertex a has a self-loop");
    refuses(r#"<edge source="a" target="b" directed="true"/>"#, "directed");
    refuses("<node/>", "lacks its `id`");
    refuses(r#"<node id="a">"#, "not well-formed");
    refuses(&"<data>".repeat(100_000), "deeper than");
}

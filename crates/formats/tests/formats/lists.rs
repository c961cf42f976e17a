use pspace_formats::Reader;

use crate::{assert_reads, assert_refuses, reader};

#[test]
fn dimacs_edges_may_be_listed_and_counted_twice() {
    for text in [
        "c title\np edge 4 2\ne 1 2\ne 2 3\n",
        "p col 4 4\r\nn 1 7\r\ne 1 2\r\ne 2 1\r\ne 2 3\r\ne 3 2",
        "P  EDGE 4 2\n\n E\t1\t2\nE 2 1\nE 2 3\nE 3 2",
    ] {
        assert_reads(&reader("col", "col"), text, ".... 1-2 2-3");
    }
}

#[test]
fn dimacs_faults_are_named() {
    let dimacs = reader("col", "col");
    assert_refuses(&dimacs, "p edge 3 3\ne 1 2\n", "line 1: the header promises 3 edges");
    assert_refuses(&dimacs, "p edge 3 1\ne 0 1\n", "line 2: there is no vertex 0");
    assert_refuses(&dimacs, "p edge 3 1\ne 3 3\n", "line 2: vertex 3 has a self-loop");
    assert_refuses(&dimacs, "e 1 2\n", "p edge N M");
    assert_refuses(&dimacs, "p edge 4000000000 0\n", "which is the limit");
    assert_reads(&Reader { drop_loops: true, ..dimacs }, "p edge 2 2\ne 1 1\ne 1 2", ".. 1-2");
}

#[test]
fn an_edge_list_reads_the_same_however_it_was_saved() {
    for text in [
        "0 1\n1 2\n",
        "2 1 {}\n1 0 {'weight': 2.5}\n",
        "# title\n0\t1\t0.5\r\n\r\n1 2 3 # heavy",
        "Source,Target\n0,1\n1,2\n,\n",
        "sep=;\nweight;from;to\n1,5;0;1\n2;1;2",
        "node1,node2\n\"0\",\"1\"\n1,2\n1,2",
        "0 -- 1\n1 -- 2",
    ] {
        assert_reads(&reader("col", "edges"), text, "... 0-1 1-2");
    }
}

#[test]
fn names_in_an_edge_list_stay_whole() {
    let edges = reader("col", "edges");
    assert_reads(&edges, "(0, 0) (0, 1) {}", r#".. "(0, 0)"-"(0, 1)""#);
    assert_reads(&edges, "New York,Köln", r#".. "New York"-Köln"#);
    assert_reads(&edges, "from,to\na;b,c\nd\te,c", r#"... "a;b"-c c-"d\te""#);
    assert_reads(&edges, "source target\nnode1 node2", ".. node1-node2");
}

#[test]
fn a_first_line_that_may_not_be_an_edge_is_refused() {
    for text in [
        "My graph\n0 1\n1 2",
        "target,weight\nbob,1\ncy,2",
        "node1 node2\nnode2 node3",
        "4 3\n0 1\n1 2\n2 3",
        "3 3\n1 2\n2 3\n3 1",
    ] {
        assert_refuses(&reader("col", "edges"), text, "line 1: this line may be a heading");
    }
}

#[test]
fn edge_list_faults_are_named() {
    let edges = reader("col", "edges");
    assert_refuses(&edges, "0 1\n1 2 3 4", "line 2: \"1 2 3 4\" is not an edge");
    assert_refuses(&edges, "a b\nb b", "line 2: vertex b has a self-loop");
    assert_refuses(&edges, "a -> b", "directed");
    assert_refuses(&edges, "a \"b", "not closed");
}

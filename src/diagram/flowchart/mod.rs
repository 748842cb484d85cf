//! Reads a flowchart. The library's own reader drops or invents nodes on common lines, such as
//! `A -- yes --> B -- no --> C`, so it is given only the lines that set styles.

mod arrow;
mod node;
mod reader;

use std::collections::BTreeSet;

use mermaid_rs_renderer::{self as mermaid, Direction, Graph, Subgraph};

use super::drawing::Undrawn;
use super::limits;
use reader::FlowchartReader;

pub fn read(text: &str) -> Result<Graph, Undrawn> {
    let mut chart = Flowchart::default();
    let mut reader = FlowchartReader::new(text);
    while reader.next_statement() {
        chart.statement(&mut reader)?;
    }
    if let Some(&(_, line)) = chart.open.last() {
        return Err(Undrawn::new("this has no `end`").on_line(Some(line)));
    }
    let styled = mermaid::parse_mermaid(&format!("flowchart TD\n{}", chart.styles));
    let styled = styled.map_err(|error| Undrawn::new(error.to_string()))?;
    let graph = chart.graph;
    Ok(Graph {
        direction: graph.direction,
        nodes: graph.nodes,
        node_order: graph.node_order,
        edges: graph.edges,
        subgraphs: graph.subgraphs,
        ..styled.graph
    })
}

#[derive(Default)]
struct Flowchart {
    graph: Graph,
    styles: String,
    /// The index and the line of each subgraph that has yet to end.
    open: Vec<(usize, usize)>,
    /// The nodes of the subgraphs that have ended. A node belongs to the first to end that names it.
    owned: BTreeSet<String>,
}

impl Flowchart {
    fn statement(&mut self, reader: &mut FlowchartReader) -> Result<(), Undrawn> {
        match reader.first_word() {
            "flowchart" | "flowchart-elk" | "graph" | "direction" => {
                let last = reader.rest_of_statement().split_whitespace().last();
                let direction = last.and_then(Direction::from_token);
                match self.open.last() {
                    Some(&(index, _)) => self.graph.subgraphs[index].direction = direction,
                    None => self.graph.direction = direction.unwrap_or(Direction::TopDown),
                }
            }
            "style" | "classDef" | "class" | "linkStyle" => {
                self.styles.extend([reader.rest_of_statement(), "\n"]);
            }
            "click" => drop(reader.until(&["\n"])),
            "subgraph" => self.open_subgraph(reader),
            "end" if self.open.is_empty() => return Err(reader.unreadable()),
            "end" => {
                reader.take("end");
                self.close_subgraph();
            }
            _ => self.chain(reader)?,
        }
        Ok(())
    }

    fn open_subgraph(&mut self, reader: &mut FlowchartReader) {
        self.open.push((self.graph.subgraphs.len(), reader.line()));
        reader.take("subgraph");
        let header = reader.rest_of_statement();
        let titled = header.strip_suffix(']').and_then(|it| it.split_once('['));
        let (id, label) = titled.unwrap_or((header, header));
        self.graph.subgraphs.push(Subgraph {
            id: Some(id.trim().to_owned()),
            label: label.trim().trim_matches('"').to_owned(),
            nodes: Vec::new(),
            direction: None,
            icon: None,
        });
    }

    /// The library wants each subgraph to list the nodes of those within it too.
    fn close_subgraph(&mut self) {
        let Some((index, _)) = self.open.pop() else {
            return;
        };
        let (outer, within) = self.graph.subgraphs.split_at_mut(index + 1);
        let Subgraph { id, nodes, .. } = &mut outer[index];
        nodes.retain(|node| Some(node) != id.as_ref() && self.owned.insert(node.clone()));
        for node in within.iter().flat_map(|inner| &inner.nodes) {
            if !nodes.contains(node) {
                nodes.push(node.clone());
            }
        }
    }

    /// Reads a statement such as `A & B --> C -. maybe .-> D`.
    fn chain(&mut self, reader: &mut FlowchartReader) -> Result<(), Undrawn> {
        let mut sources = self.nodes(reader)?;
        while !reader.is_at_end_of_statement() {
            let arrow = arrow::read(reader).ok_or_else(|| reader.unreadable())?;
            let targets = self.nodes(reader)?;
            for from in &sources {
                for to in &targets {
                    let index = self.graph.edges.len();
                    limits::check("arrows", index + 1, limits::EDGES)?;
                    if arrow.is_invisible {
                        self.styles += &format!("linkStyle {index} stroke:none\n");
                    }
                    self.graph.edges.push(arrow.between(from, to));
                }
            }
            sources = targets;
        }
        Ok(())
    }

    /// Reads nodes that `&` joins, and gives their ids.
    fn nodes(&mut self, reader: &mut FlowchartReader) -> Result<Vec<String>, Undrawn> {
        let mut ids = Vec::new();
        while ids.is_empty() || reader.take("&") {
            let node = node::read(reader).ok_or_else(|| reader.unreadable())?;
            self.graph.ensure_node(node.id, node.label, node.shape);
            if let Some(class) = node.class {
                self.styles += &format!("class {} {class}\n", node.id);
            }
            if let Some(&(index, _)) = self.open.last() {
                self.graph.subgraphs[index].nodes.push(node.id.to_owned());
            }
            ids.push(node.id.to_owned());
        }
        Ok(ids)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn arrows(text: &str) -> Vec<String> {
        let graph = read(&format!("flowchart TD\n{text}")).unwrap();
        let label = |id: &String| &graph.nodes[id].label;
        let edges = graph.edges.iter().map(|edge| {
            let text = edge.label.as_deref().unwrap_or_default();
            format!("{} ({text}) {}", label(&edge.from), label(&edge.to))
        });
        edges.collect()
    }

    #[test]
    fn every_way_to_label_an_arrow_works_in_a_chain() {
        assert_eq!(
            arrows("a-b --x y--> c -.z.-> d == \"--\" ==> e-->|w|f & box;box---oak"),
            [
                "a-b () y",
                "y () c",
                "c (z) d",
                "d (--) e",
                "e (w) f",
                "e (w) box",
                "box () oak"
            ]
        );
    }

    #[test]
    fn a_label_may_hold_anything_in_quotes() {
        assert_eq!(
            arrows("a[\"x] --> y;\"]:::c --> b@{ shape: cyl, label: \"p, q\" } %% z"),
            ["x] --> y; () p, q"]
        );
    }

    #[test]
    fn a_node_belongs_to_the_first_subgraph_to_end() {
        let text = "graph\nsubgraph A\na-->b\nsubgraph B\nb\nend\nend\nsubgraph C\na-->c\nend";
        let groups = read(text).unwrap().subgraphs;
        let nodes = groups.iter().map(|group| group.nodes.concat());
        assert_eq!(Vec::from_iter(nodes), ["ab", "b", "c"]);
    }
}

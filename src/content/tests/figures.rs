//! Numbered figures, references within a page, and players.

use super::TestSite;

const ARC: &str = "<figure class=\"pd-numbered\" id=\"fig-arc\"><img src=\"../a.png\" alt=\"An arc\">\
    <figcaption><b class=\"pd-number\">Figure 1.</b> An <em>arc</em></figcaption></figure>";

#[test]
fn a_figure_splits_its_paragraph_and_a_reference_may_come_first() {
    let html = TestSite::new(&[]).html("See [](#fig-arc): ![An *arc*](a.png){#fig-arc} and on");
    let link = "<a href=\"../#fig-arc\" class=\"pd-number\">Figure 1</a>";
    assert_eq!(html, format!("<p>See {link}: </p>{ARC}<p>and on</p>"));
}

#[test]
fn the_braces_go_whatever_markdown_makes_of_them() {
    let site = TestSite::new(&[]);
    for braces in ["{#fig-arc}", "{ #fig-arc alt='An arc' }"] {
        assert_eq!(site.html(&format!("![An *arc*](a.png){braces}")), ARC);
    }
    let html = site.html("![a](a.png){#fig-a_b--c alt=\"*x* `y` <b> &amp; [z]\"}after");
    assert!(html.contains(" id=\"fig-a_b--c\""), "{html}");
    assert!(html.ends_with("</figure><p>after</p>"), "{html}");
}

#[test]
fn other_braces_and_other_empty_links_mean_what_they_do_in_commonmark() {
    assert_eq!(
        TestSite::new(&[]).html("![a](a.png){#b height=3} ![c](c.png) {#c} [](#d)"),
        "<p><img src=\"../a.png\" alt=\"a\">{#b height=3} \
         <img src=\"../c.png\" alt=\"c\" loading=\"lazy\"> {#c} <a href=\"../#d\"></a></p>"
    );
}

#[test]
fn a_numbered_demo_has_one_caption_however_it_was_given() {
    let html = TestSite::new(&[]).html(
        "{{#demo a id=fig-a}}\n\n{{#demo b}}\n\n{{#demo c id=fig-c caption=\"<C>\"}}\n\n\
         {{#demo d id=fig-d}}\n{{#caption}}*D*",
    );
    let caption = |number, text| {
        let start = format!("<b class=\"pd-number\">Figure {number}.</b>");
        format!("<figcaption class=\"pd-caption\">{start} {text}</figcaption>")
    };
    let [a, c, d] = [(1, ""), (2, "&lt;C&gt;"), (3, "<em>D</em>")].map(|(n, t)| caption(n, t));
    assert_eq!(html, format!("[demo a]{a}[demo b][demo c]{c}[demo d]{d}"));
}

#[test]
fn a_figure_that_cannot_have_its_number_says_why() {
    let site = TestSite::new(&[]);
    assert_eq!(
        site.problem("![a](a.png){#fig-a}\n\n# A {#fig-a}"),
        "page.md:1:12 something else on this page has the id `fig-a`"
    );
    assert_eq!(
        site.problem("![![b](b.png){#fig-b}](a.png){#fig-a}"),
        "page.md:1:14 a figure cannot stand inside a heading, a link, emphasis or a caption"
    );
}

#[test]
fn a_player_has_a_name_even_with_no_description() {
    assert_eq!(
        TestSite::new(&[]).html("![](a.MP3?v=2)"),
        "<p><span class=\"pd-player\"><audio controls preload=\"none\" src=\"../a.MP3?v=2\" \
         aria-label=\"Audio\"></audio><a href=\"../a.MP3?v=2\">Audio</a></span></p>"
    );
}

#[test]
fn any_image_takes_a_width_and_a_math_fence_is_a_formula() {
    let site = TestSite::new(&[]);
    let image = "<p><img src=\"../a.png\" alt=\"a\" width=\"50%\"></p>";
    assert_eq!(site.html("![a](a.png){width=50%}"), image);
    assert_eq!(site.html("```math\nx^2\n```"), site.html("$$x^2$$"));
}

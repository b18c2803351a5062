//! The evaluation bar and the best lines of the shown position.

use gettextrs::gettext;
use gtk::{prelude::*, subclass::prelude::*};
use wuzi_core::{
    coach::analysis::{Findings, Query},
    message,
    message::Message,
    rules::Side,
    session::{Session, coaching::Analysing},
};

use super::{chart::show_bar, line_row::LineRow, words::chance_of};
use crate::app::platform::language::translate;

/// The most that the setting allows.
const MOST_LINES: usize = 10;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "analysis.ui")]
    pub struct AnalysisPage {
        #[template_child]
        pub(super) chances: TemplateChild<gtk::Box>,
        #[template_child]
        pub(super) black_chance: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) white_chance: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) bar: TemplateChild<gtk::DrawingArea>,
        #[template_child]
        pub(super) caption: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) lines: TemplateChild<gtk::Box>,
        #[template_child]
        pub(super) effort: TemplateChild<gtk::Label>,
        pub(super) rows: [LineRow; MOST_LINES],
    }

    #[glib::object_subclass]
    impl ObjectSubclass for AnalysisPage {
        const NAME: &str = "WuziAnalysisPage";
        type Type = super::AnalysisPage;
        type ParentType = gtk::Box;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for AnalysisPage {
        fn constructed(&self) {
            self.parent_constructed();
            show_bar(&self.bar, 0.5);
            self.rows.iter().for_each(|row| self.lines.append(row));
        }
    }

    impl WidgetImpl for AnalysisPage {}
    impl BoxImpl for AnalysisPage {}
}

glib::wrapper! {
    pub struct AnalysisPage(ObjectSubclass<imp::AnalysisPage>)
        @extends gtk::Box, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Orientable;
}

impl AnalysisPage {
    /// Returns the title.
    pub fn refresh(&self, session: &Session, analysing: &Analysing) -> String {
        let imp = self.imp();
        let findings = &analysing.findings;
        let (chance, is_busy) = (analysing.black_chance(), session.coach().is_busy());
        // Until the search has an answer the last one stays, so that the bar does not flicker.
        let has_chance = chance.is_some() || is_busy && findings.lines.is_empty();
        imp.chances.set_visible(analysing.judges_position() && has_chance);
        imp.bar.set_visible(imp.chances.get_visible());
        if let Some(black) = chance.filter(|_| analysing.judges_position()) {
            show_bar(&imp.bar, black);
            imp.black_chance.set_text(&chance_of(Side::Black, black));
            imp.white_chance.set_text(&chance_of(Side::White, black));
        }
        imp.caption.set_text(&translate(&caption(session, analysing)));
        let count = if is_busy {
            analysing.line_count()
        } else {
            findings.lines.len().min(analysing.line_count())
        };
        for (index, row) in imp.rows.iter().enumerate() {
            row.set_visible(index < count);
            row.show_line(
                findings.lines.get(index).filter(|_| index < count),
                analysing.pointed_at,
            );
        }
        imp.effort.set_text(&effort(findings));
        match analysing.query {
            Query::Best => gettext("Analysis"),
            query => translate(&query.name()),
        }
    }
}

fn caption(session: &Session, analysing: &Analysing) -> Message {
    let Findings { lines, remark, .. } = &analysing.findings;
    let holding = lines.iter().filter(|line| line.lost_in().is_none()).count();
    let is_whole = analysing.judges_position();
    match (session.shown_position().to_move(), analysing.query, remark) {
        (None, ..) => message!("The game is over"),
        (_, _, Some(remark)) => remark.clone(),
        (_, Query::Defences | Query::Win(_), _) if lines.is_empty() => message!("Searching…"),
        (_, Query::Win(_), _) => message!("A win was found"),
        (_, Query::Defences, _) if holding == 0 && is_whole => message!("Every move loses"),
        (_, Query::Defences, _) if holding == 0 => message!("Every move that was searched loses"),
        (_, Query::Defences, _) if holding == lines.len() && is_whole => {
            message!("No threat has been found")
        }
        (_, Query::Defences, _) => message!(
            "Moves that hold so far: {count}. The others show how soon they lose.",
            count = holding
        ),
        (Some(Side::Black), Query::Even, _) => {
            message!("Even moves for Black, with Black’s chances")
        }
        (Some(Side::White), Query::Even, _) => {
            message!("Even moves for White, with White’s chances")
        }
        (Some(Side::Black), ..) => message!("Best moves for Black, with Black’s chances"),
        (Some(Side::White), ..) => message!("Best moves for White, with White’s chances"),
    }
}

fn effort(&Findings { depth, nodes, elapsed, ref lines, .. }: &Findings) -> String {
    // Once all is proved the depth races ahead, and tells nothing.
    let has_depth = depth > 0 && lines.iter().any(|line| line.win_in.is_none());
    let speed = nodes as f64 / elapsed.as_secs_f64().max(0.001);
    let parts = [
        has_depth.then(|| message!("Depth {depth}", depth = depth)),
        // Fewer give no speed worth telling.
        (nodes >= 1000).then(|| {
            message!(
                "{count} nodes, {speed}/s",
                count = rounded(nodes as f64),
                speed = rounded(speed)
            )
        }),
    ];
    parts.iter().flatten().map(translate).collect::<Vec<_>>().join(" · ")
}

fn rounded(count: f64) -> String {
    match count {
        1e9.. => format!("{:.1}G", count / 1e9),
        1e6.. => format!("{:.1}M", count / 1e6),
        1e3.. => format!("{:.0}k", count / 1e3),
        _ => format!("{count:.0}"),
    }
}

//! The field in which the comment on a move is read and written.

use std::cell::{OnceCell, RefCell};

use gtk::{prelude::*, subclass::prelude::*};

use crate::app::widgets::folding_buffer::{FoldingBuffer, unfold};

mod imp {
    use std::sync::OnceLock;

    use glib::subclass::Signal;

    use super::*;

    #[derive(Default)]
    pub struct CommentField {
        /// As it was last shown or edited.
        pub(super) comment: RefCell<String>,
        pub(super) on_change: OnceCell<glib::SignalHandlerId>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for CommentField {
        const NAME: &str = "WuziCommentField";
        type Type = super::CommentField;
        type ParentType = gtk::TextView;
    }

    impl ObjectImpl for CommentField {
        fn signals() -> &'static [Signal] {
            static SIGNALS: OnceLock<[Signal; 1]> = OnceLock::new();
            SIGNALS.get_or_init(|| {
                [Signal::builder("edited").param_types([String::static_type()]).build()]
            })
        }

        fn constructed(&self) {
            self.parent_constructed();
            let buffer = FoldingBuffer::default();
            self.obj().set_buffer(Some(&buffer));
            self.on_change.get_or_init(|| {
                buffer.connect_changed(glib::clone!(
                    #[weak(rename_to = field)]
                    self,
                    move |buffer| field.report_edit(buffer)
                ))
            });
        }
    }

    impl WidgetImpl for CommentField {}

    impl TextViewImpl for CommentField {
        fn copy_clipboard(&self) {
            if let Some((start, end)) = self.obj().buffer().selection_bounds() {
                self.obj().clipboard().set_text(&unfold(&start.text(&end)));
            }
        }

        fn cut_clipboard(&self) {
            self.copy_clipboard();
            self.obj().buffer().delete_selection(true, true);
        }
    }

    impl CommentField {
        fn report_edit(&self, buffer: &FoldingBuffer) {
            let comment = unfold(&buffer.start_iter().text(&buffer.end_iter()));
            self.comment.replace(comment.clone());
            self.obj().emit_by_name::<()>("edited", &[&comment]);
        }
    }
}

glib::wrapper! {
    pub struct CommentField(ObjectSubclass<imp::CommentField>)
        @extends gtk::TextView, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Scrollable;
}

impl CommentField {
    /// This is no edit. If it is the text already, the cursor and the undo history stay.
    pub fn show(&self, comment: &str) {
        let imp = self.imp();
        if *imp.comment.borrow() == comment {
            return;
        }
        imp.comment.replace(comment.to_owned());
        let (buffer, on_change) = (self.buffer(), imp.on_change.get().expect("it is constructed"));
        buffer.block_signal(on_change);
        // GTK cannot hold a NUL.
        buffer.set_text(&comment.replace('\0', ""));
        buffer.unblock_signal(on_change);
    }

    /// `on_edit` gets the whole comment after each change that the player makes.
    pub fn connect_edited(&self, on_edit: impl Fn(String) + 'static) {
        self.connect_closure(
            "edited",
            false,
            glib::closure_local!(move |_: &Self, comment: String| on_edit(comment)),
        );
    }
}

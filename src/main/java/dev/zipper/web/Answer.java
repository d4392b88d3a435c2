package dev.zipper.web;

/** An HTTP response. */
record Answer(int status, String type, String body) {
    static Answer text(int status, String line) {
        return new Answer(status, "text/plain", line + "\n");
    }
}

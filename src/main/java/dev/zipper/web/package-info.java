/** What {@code serve} and {@code local} answer over HTTP. Nothing here changes anything. */
package dev.zipper.web;

import { byId } from '../shared/dom.js';

/** A text area that holds much more than this makes the page crawl, so a longer file is kept out of it. */
const LONGEST_SHOWN = 200_000;

/** One input: a text area, and the file picker beside it. */
export class SequenceBox {
  #area;
  #picker;
  #longText = '';
  /** Whether it holds an example, just as the page put it there. */
  isExample = false;

  /** `onChange` hears of what the user types or loads, and `onError` of a file that cannot be read. */
  constructor(id, { onChange, onError }) {
    this.#area = byId(id);
    this.#picker = byId(`${id}-file`);
    this.#area.addEventListener('input', () => {
      this.#longText = this.#area.placeholder = '';
      this.isExample = false;
      onChange(this);
    });
    this.#picker.addEventListener('change', () => {
      const [file] = this.#picker.files;
      if (!file) return;
      // Unlike `File.text`, a reader follows the byte order mark of a UTF-16 file.
      const reader = new FileReader();
      reader.onload = () => {
        this.#hold(reader.result, file.name);
        onChange(this);
      };
      reader.onerror = () => onError(`${file.name} cannot be read: ${reader.error.message}`);
      reader.readAsText(file);
    });
    // Or choosing the same file again, after it was edited, would be no change.
    this.#picker.addEventListener('click', () => (this.#picker.value = ''));
  }

  get text() {
    return this.#longText || this.#area.value;
  }

  showExample(text) {
    this.#hold(text);
    this.#picker.value = '';
    this.isExample = true;
  }

  clear() {
    this.#hold('');
  }

  #hold(text, fileName) {
    const isLong = text.length > LONGEST_SHOWN;
    this.#longText = isLong ? text : '';
    this.#area.value = isLong ? '' : text;
    this.#area.placeholder = isLong
      ? `${fileName} is loaded, but is too long to show. Type to replace it.`
      : '';
    this.isExample = false;
  }
}

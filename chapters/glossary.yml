# Every term that a chapter sets in bold, singular or plural, needs an entry here.
# `bold` lists other forms in which it appears. `chapter` keeps a word that has
# other meanings elsewhere to that chapter, in the links and in the index.
ablation:
  is: Removing one part at a time, to learn what each is worth.
  ru: абляционное исследование
  uk: абляційне дослідження
activation function:
  is: The function that turns a neuron's weighted sum into its output.
  ru: функция активации
  uk: функція активації
Adaline:
  is: A neuron trained by the delta rule on its sum, before the threshold.
  ru: адалайн, адаптивный линейный нейрон
  uk: адалайн, адаптивний лінійний нейрон
Adam:
  is: A rule that divides each weight's mean gradient by its root mean square.
  ru: Adam, адаптивная оценка моментов
  uk: Adam, адаптивне оцінювання моментів
add-if-silent:
  is: Create a new plane for any window to which no existing plane responds.
  ru: правило «добавь, если все молчат»
  uk: правило «додай, якщо всі мовчать»
associative memory:
  is: A memory that finds a pattern from a part of its content.
  ru: ассоциативная память
  uk: асоціативна пам’ять
asynchronous updating:
  is: Neurons change one at a time, each seeing the changes before it.
  ru: асинхронный режим
  uk: асинхронний режим
  bold: [asynchronous]
attractor:
  is: A fixed point that draws in the states around it.
  ru: аттрактор
  uk: атрактор
AUC:
  is: The chance that a random member of a class gets a higher output than a random non-member.
  ru: площадь под ROC-кривой
  uk: площа під ROC-кривою
augmented vector:
  is: An input with a 1 appended, or the weights with the bias appended.
  ru: расширенный вектор
  uk: розширений вектор
  bold: [augmented]
autoassociative memory:
  is: A network that answers a stored pattern, or a damaged copy, with that pattern.
  ru: автоассоциативная память
  uk: автоасоціативна пам’ять
autoencoder:
  is: A network trained to repeat its input through a narrow layer, the bottleneck. Russian texts often call it a recirculation network.
  ru: автокодировщик, автоэнкодер
  uk: автокодувальник, автоенкодер
average pooling:
  is: Pooling that keeps the mean.
  ru: подвыборка по среднему
  uk: підвибірка за середнім
averaged perceptron:
  is: A perceptron that answers with the mean of its weights over all presentations.
  ru: усреднённый персептрон
  uk: усереднений персептрон
  bold: [averaging]
backpropagation:
  is: Computing the gradient for every weight by sending deltas backwards through the layers.
  ru: обратное распространение ошибки
  uk: зворотне поширення помилки
backward pass:
  is: Computing the deltas, from the last layer to the first.
  ru: обратный проход
  uk: зворотний прохід
balanced accuracy:
  is: The mean of the classes' recalls.
  ru: сбалансированная точность
  uk: збалансована точність
bandwidth:
  is: The width of a Parzen window.
  ru: ширина окна
  uk: ширина вікна
baseline:
  is: A simple rule that anything cleverer has to beat.
  ru: базовая модель
  uk: базова модель
basin of attraction:
  is: The probes that end in a given fixed point.
  ru: область (бассейн) притяжения
  uk: область (басейн) притягання
batch:
  is: The examples whose gradients are averaged for one update.
  ru: пакет
  uk: пакет
bias:
  is: The constant added to a neuron's weighted inputs; minus the threshold.
  ru: смещение
  uk: зміщення, зсув
Boolean function:
  is: A function from rows of bits to one bit.
  ru: булева функция
  uk: булева функція
border:
  is: The set of inputs at which the answer changes, elsewhere called the decision boundary.
  ru: граница решения, разделяющая поверхность
  uk: межа рішення, роздільна поверхня
C-cell:
  is: A cell that fires if any S-cell in a small patch of one plane does.
  ru: C-клетка, сложный нейрон
  uk: C-клітина, складний нейрон
capacity:
  is: The number of random examples that a neuron can fit, or of patterns that a memory can hold.
  ru: ёмкость
  uk: ємність
catastrophic forgetting:
  is: The loss of what a network knew, when it is trained on new examples alone.
  ru: катастрофическое забывание
  uk: катастрофічне забування
centre:
  is: The point to which a radial or a competing neuron responds most.
  ru: центр
  uk: центр
centred rule:
  is: Hebb's rule on the patterns less their mean.
  ru: центрированное правило Хебба
  uk: центроване правило Гебба
  bold: [centred]
cluster:
  is: A group of examples that lie near each other.
  ru: кластер
  uk: кластер
code:
  is: The few numbers by which an encoder describes an input.
  ru: код, сжатое представление
  uk: код, стиснене подання
  chapter: 5
cognitron:
  is: Fukushima's self-organising network of 1975, with local windows but no shared weights.
  ru: когнитрон
  uk: когнітрон
competitive learning:
  is: Moving only the nearest neuron's weights towards each example.
  ru: конкурентное (соревновательное) обучение
  uk: конкурентне навчання
complex cell:
  is: A cell of the visual cortex that responds to an edge at one angle, anywhere in a patch.
  ru: сложная клетка
  uk: складна клітина
complex moment:
  is: The sum of the ink times $z^p \bar z^{\,q}$, where $z$ is a pixel's place.
  ru: комплексный момент
  uk: комплексний момент
condition number:
  is: The most by which solving a linear system can magnify a relative error.
  ru: число обусловленности
  uk: число обумовленості
confidence interval:
  is: A range built so that it covers the true value in a stated share of experiments.
  ru: доверительный интервал
  uk: довірчий інтервал
confusion matrix:
  is: The counts of test examples by true class and by answer.
  ru: матрица ошибок
  uk: матриця помилок
conscience:
  is: A handicap on neurons that win often.
  ru: механизм совести (утомления)
  uk: механізм совісті (втоми)
contrast cell:
  is: A fixed cell that responds where a spot is lighter, or darker, than its surround.
  ru: клетка выделения контраста
  uk: клітина виділення контрасту
control experiment:
  is: A variant that lacks only the ingredient under test.
  ru: контрольный опыт
  uk: контрольний дослід
  bold: [control]
convergence:
  is: The coming to rest of a learning rule; for the perceptron, an epoch without a mistake.
  ru: сходимость
  uk: збіжність
  bold: [converged]
convex region:
  is: A region that contains the segment between any two of its points.
  ru: выпуклая область
  uk: опукла область
  bold: [convex]
convolution:
  is: The weighted sum of every window of a map, with the same weights for all.
  ru: свёртка
  uk: згортка
convolutional network:
  is: 'CNN: stages of convolution and pooling, trained by backpropagation.'
  ru: свёрточная нейронная сеть
  uk: згорткова нейронна мережа
counting loss:
  is: The loss that is 1 for a mistake and 0 otherwise; the 0–1 loss.
  ru: пороговая функция потерь
  uk: порогова функція втрат
covariance matrix:
  is: The matrix of the inputs' variances and covariances.
  ru: ковариационная матрица
  uk: коваріаційна матриця
cross-entropy:
  is: The loss that is minus the logarithm of the probability given to the true class.
  ru: перекрёстная энтропия
  uk: перехресна ентропія
cross-validation:
  is: Cutting the examples into parts, and testing on each after training on the others.
  ru: перекрёстная проверка, скользящий контроль
  uk: перехресна перевірка
crosstalk:
  is: What the other stored patterns add to the answer for one of them.
  ru: перекрёстная помеха
  uk: перехресна завада
curse of dimensionality:
  is: The failure of methods that need nearby examples, when in many dimensions none is near.
  ru: проклятие размерности
  uk: прокляття розмірності
cycle:
  is: A sequence of weights, or of states, that repeats for ever.
  ru: цикл
  uk: цикл
data augmentation:
  is: Training on distorted copies of the examples.
  ru: аугментация (расширение) данных
  uk: аугментація (розширення) даних
dead unit:
  is: A competing neuron that never wins, and so never learns.
  ru: мёртвый нейрон
  uk: мертвий нейрон
decoder:
  is: The half of an autoencoder that rebuilds the input.
  ru: декодировщик
  uk: декодувальник
delta:
  is: The derivative of the loss with respect to a neuron's weighted sum.
  ru: локальный градиент, дельта
  uk: локальний градієнт, дельта
delta rule:
  is: 'The least-mean-squares (LMS) rule: move the weights by the error times the input.'
  ru: дельта-правило, правило Уидроу — Хоффа
  uk: дельта-правило, правило Відроу — Гоффа
  bold: [least-mean-squares]
dense associative memory:
  is: A Hopfield network whose energy holds a high power of the overlaps.
  ru: плотная ассоциативная память
  uk: щільна асоціативна пам’ять
dense layer:
  is: A layer in which every neuron reads every input.
  ru: полносвязный слой
  uk: повнозв’язний шар
  bold: [dense]
discriminant function:
  is: A function of the input whose sign gives the class.
  ru: дискриминантная (решающая) функция
  uk: дискримінантна функція
distortion (of centres):
  is: The mean squared distance from an example to its nearest centre.
  ru: ошибка квантования
  uk: похибка квантування
  chapter: 3
distributed representation:
  is: Knowledge that is spread over many neurons, none of which has a job of its own.
  ru: распределённое представление
  uk: розподілене подання
  bold: [distributed]
E step:
  is: The half of EM that computes the responsibilities.
  ru: E-шаг
  uk: E-крок
early stopping:
  is: Keeping the weights from the epoch with the least validation error.
  ru: ранняя остановка
  uk: рання зупинка
eigenface:
  is: A principal component of a set of faces, seen as a picture.
  ru: собственное лицо
  uk: власне обличчя
EM algorithm:
  is: Alternate E and M steps, which never lower the likelihood of a mixture.
  ru: EM-алгоритм
  uk: EM-алгоритм
encoder:
  is: The half of an autoencoder that makes the code.
  ru: кодировщик
  uk: кодувальник
energy:
  is: A function of the state that every asynchronous flip lowers, if the weights are symmetric.
  ru: энергия сети
  uk: енергія мережі
  chapter: 8
epoch:
  is: One pass through all the training examples.
  ru: эпоха
  uk: епоха
equivariance:
  is: The property that moving the input moves the output in the same way.
  ru: эквивариантность
  uk: еквіваріантність
  bold: [equivariant]
exact interpolation:
  is: Passing through every example, with a centre on each.
  ru: точная интерполяция
  uk: точна інтерполяція
exclusive or:
  is: XOR, the function of two bits that is true when exactly one is. No single neuron computes it.
  ru: исключающее ИЛИ
  uk: виключне АБО
false accept:
  is: The admission of a stranger. Its rate is a share of the strangers' attempts.
  ru: ложный допуск
  uk: хибний допуск
  bold: [false-accept rate]
false reject:
  is: The turning away of a member.
  ru: ложный отказ
  uk: хибна відмова
feature:
  is: A number computed from the input, for a later neuron to weigh.
  ru: признак
  uk: ознака
feature map:
  is: The outputs of one filter at all positions.
  ru: карта признаков (характеристик)
  uk: карта ознак
feature space:
  is: The space in which each example is a point, with a coordinate for each input.
  ru: пространство признаков
  uk: простір ознак
feed-forward network:
  is: A network without loops.
  ru: сеть прямого распространения
  uk: мережа прямого поширення
  bold: [feed-forward]
filter:
  is: The shared weights of one plane of a convolution.
  ru: фильтр, ядро свёртки
  uk: фільтр, ядро згортки
  chapter: 10
firing:
  is: A neuron's giving the output 1 or, if its output is graded, a positive one.
  ru: срабатывание, возбуждение
  uk: спрацьовування, збудження
  bold: [fires]
fixed point:
  is: A state that no neuron would change.
  ru: неподвижная точка, устойчивое состояние
  uk: нерухома точка, стійкий стан
fixed weights:
  is: Weights calculated once from the task, and never trained.
  ru: фиксированные веса
  uk: фіксовані ваги
  bold: [fixed]
fold:
  is: One of the parts in cross-validation.
  ru: блок
  uk: блок
formal neuron:
  is: A device that adds up its weighted inputs and a bias, and passes the sum through an activation function.
  ru: формальный нейрон
  uk: формальний нейрон
forward pass:
  is: Computing the outputs, from the first layer to the last.
  ru: прямой проход
  uk: прямий прохід
fully connected network:
  is: A network in which every neuron feeds every other. Compare {term}`dense layer`.
  ru: полносвязная сеть
  uk: повнозв’язна мережа
  bold: [fully connected]
gallery:
  is: The stored descriptions of the enrolled people.
  ru: база эталонов
  uk: база еталонів
general position:
  is: Said of points in $d$ dimensions of which any $d$ or fewer are linearly independent.
  ru: общее положение
  uk: загальне положення
global pooling:
  is: Keeping one number for each whole map.
  ru: глобальная подвыборка
  uk: глобальна підвибірка
gradient:
  is: The vector of a function's partial derivatives. It points where the function grows fastest.
  ru: градиент
  uk: градієнт
grid search:
  is: Cross-validating every combination of some settings.
  ru: поиск по сетке
  uk: пошук по сітці
half-space:
  is: Everything on one side of a hyperplane.
  ru: полупространство
  uk: півпростір
Hebb’s rule:
  is: Strengthen the link between two neurons in proportion to the product of their activities.
  ru: правило Хебба
  uk: правило Гебба
hidden layer:
  is: A layer whose outputs are not the network's answer.
  ru: скрытый слой
  uk: прихований шар
  bold: [hidden]
higher-order network:
  is: A layer of neurons that weigh products of their inputs.
  ru: нейронная сеть высокого порядка
  uk: нейронна мережа високого порядку
hinge loss:
  is: The loss $\max(0, 1 - ys)$, which asks for a margin as well as the right sign.
  ru: кусочно-линейная функция потерь
  uk: кусково-лінійна функція втрат
Hopfield network:
  is: A fully connected network of sign neurons that relaxes to a stored pattern.
  ru: сеть Хопфилда
  uk: мережа Гопфілда
hyperplane:
  is: 'A flat set with one dimension fewer than its space: the border of one neuron.'
  ru: гиперплоскость
  uk: гіперплощина
imputation:
  is: Filling the gaps in a table with estimates.
  ru: заполнение пропусков
  uk: заповнення пропусків
  bold: [imputed]
inhibitory surround:
  is: A wide average that is subtracted from a narrow one.
  ru: тормозная периферия
  uk: гальмівна периферія
input:
  is: One of the numbers that a neuron or a network receives.
  ru: вход
  uk: вхід
interpolating vector:
  is: A mixture of two cells of one class, with which an input is also compared.
  ru: интерполирующий вектор
  uk: інтерполювальний вектор
invariance:
  is: Giving the same output before and after a transformation of the input.
  ru: инвариантность
  uk: інваріантність
  bold: [invariant]
k-means:
  is: Give each example to its nearest centre, move each centre to the mean of its examples, and repeat.
  ru: метод k-средних
  uk: метод k-середніх
Kohonen map:
  is: A competitive layer on a grid, in which the winner's neighbours learn with it; a self-organising map.
  ru: самоорганизующаяся карта Кохонена
  uk: самоорганізаційна карта Кохонена
label:
  is: The right answer for an example.
  ru: метка класса
  uk: мітка класу
label smoothing:
  is: Training towards a probability somewhat below 1 for the true class.
  ru: сглаживание меток
  uk: згладжування міток
layer:
  is: A group of neurons that all read the outputs of the group before.
  ru: слой
  uk: шар
layered network:
  is: A network in which each layer feeds the next.
  ru: слоистая сеть
  uk: шарувата мережа
  bold: [layered]
leakage:
  is: Information that reaches a model in the experiment, and will not be there in use.
  ru: утечка данных
  uk: витік даних
learning curve:
  is: Accuracy against the size of the training set.
  ru: кривая обучения
  uk: крива навчання
learning rate:
  is: The factor $\gamma$ that sets the size of a correction; also called the step.
  ru: скорость (шаг) обучения
  uk: швидкість (крок) навчання
likelihood:
  is: The density that a model assigns to the examples.
  ru: правдоподобие
  uk: правдоподібність
linearly separable:
  is: Said of two sets that some hyperplane puts strictly on opposite sides.
  ru: линейно разделимые
  uk: лінійно роздільні
load:
  is: The number of stored patterns for each neuron.
  ru: загрузка памяти
  uk: завантаження пам’яті
  chapter: 8
local minimum:
  is: A point that is no higher than any around it. If it is not the lowest, it is a false minimum.
  ru: локальный минимум
  uk: локальний мінімум
logistic loss:
  is: The loss $\ln(1 + e^{-ys})$.
  ru: логистическая функция потерь
  uk: логістична функція втрат
loss:
  is: The price of a network's answer on one example.
  ru: функция потерь
  uk: функція втрат
M step:
  is: The half of EM that fits each component to its share of the examples.
  ru: M-шаг
  uk: M-крок
margin (in a competition):
  is: A head start given to the cells of wrong classes during learning.
  ru: запас, фора
  uk: запас, фора
  chapter: 9
margin (of a border):
  is: The distance from a separating border to the nearest example.
  ru: зазор, отступ
  uk: зазор, відступ
  chapter: 2
max pooling:
  is: Pooling that keeps the largest value.
  ru: подвыборка по максимуму
  uk: підвибірка за максимумом
mean shift:
  is: Climbing a density by moving, again and again, to the mean of the nearby examples.
  ru: сдвиг среднего
  uk: зсув середнього
mixture:
  is: A density that is a weighted average of the classes' own densities.
  ru: смесь распределений
  uk: суміш розподілів
  chapter: 3
moment network:
  is: A classifier whose inputs are invariant moments of a picture.
  ru: моментная нейронная сеть
  uk: моментна нейронна мережа
momentum:
  is: Stepping along a running sum of recent gradients.
  ru: момент, импульс
  uk: момент, імпульс
multilayer perceptron:
  is: 'MLP: a network of dense layers trained by backpropagation.'
  ru: многослойный персептрон
  uk: багатошаровий персептрон
nearest neighbour:
  is: The classifier that copies the label of the closest training example.
  ru: метод ближайшего соседа
  uk: метод найближчого сусіда
  bold: [nearest-neighbour rule]
neocognitron:
  is: Fukushima's network of alternating S-cells and C-cells, which learns without gradients.
  ru: неокогнитрон
  uk: неокогнітрон
neural network:
  is: Formal neurons, connected so that the outputs of some are the inputs of others.
  ru: нейронная сеть
  uk: нейронна мережа
Oja’s rule:
  is: Hebb's rule with a correction that keeps the length at 1. It finds the first principal component.
  ru: правило Ойя
  uk: правило Ойя
one-hot encoding:
  is: A column for each category, with 1 in the rows that have it.
  ru: унитарное кодирование
  uk: унітарне кодування
one-pass network:
  is: A network that answers after each neuron has computed once.
  ru: однопроходная сеть
  uk: однопрохідна мережа
  bold: [one pass]
order of a neuron:
  is: The largest number of inputs multiplied together in its sum.
  ru: порядок нейрона
  uk: порядок нейрона
  bold: [order]
orthogonal least squares:
  is: Choosing centres one at a time, each for the error that it removes.
  ru: ортогональный метод наименьших квадратов
  uk: ортогональний метод найменших квадратів
orthonormal functions:
  is: Functions whose squares integrate to 1, and whose products with each other integrate to 0.
  ru: ортонормированные функции
  uk: ортонормовані функції
  bold: [orthonormal]
overfitting:
  is: Fitting the accidents of the training set, at the expense of new examples.
  ru: переобучение
  uk: перенавчання
overlap (of patterns):
  is: 'The mean product of two $\pm 1$ patterns: 1 if they are equal, and about 0 if unrelated.'
  ru: перекрытие
  uk: перекриття
  chapter: 8
overlap (of radial neurons):
  is: A radial neuron's width, as a multiple of the distance to its nearest fellow centres.
  ru: коэффициент перекрытия
  uk: коефіцієнт перекриття
  chapter: 6
padding:
  is: Rows and columns of zeros laid around a map.
  ru: дополнение нулями
  uk: доповнення нулями
parity:
  is: The Boolean function that is 1 when an odd number of its inputs are.
  ru: функция чётности
  uk: функція парності
perceptron:
  is: A step neuron, or a layer of them, trained by the {term}`perceptron rule`.
  ru: персептрон
  uk: персептрон
perceptron rule:
  is: After each mistake, add the example to the weights, with the sign of its label.
  ru: правило обучения персептрона
  uk: правило навчання персептрона
pi-sigma neuron:
  is: A neuron that multiplies several weighted sums.
  ru: пи-сигма-нейрон
  uk: пі-сигма-нейрон
  bold: [pi-sigma]
plane:
  is: A sheet of cells, one for each position, that share their weights.
  ru: плоскость
  uk: площина
  chapter: 9
pocket algorithm:
  is: The perceptron rule, with the best weights so far kept aside.
  ru: карманный алгоритм
  uk: кишеньковий алгоритм
  bold: [pocket]
pooling:
  is: Keeping one number for each small square of a map; subsampling.
  ru: подвыборка, субдискретизация, пулинг
  uk: підвибірка, субдискретизація, пулінг
potential function:
  is: The dot product of two inputs' features, chosen directly as a function of the inputs; a kernel.
  ru: потенциальная функция, ядро
  uk: потенціальна функція, ядро
  bold: [potential]
precision:
  is: The share of a classifier's alarms that are right.
  ru: точность
  uk: влучність
  chapter: 12
presentation:
  is: The showing of one example to a learning rule.
  ru: предъявление
  uk: показ, пред’явлення
principal component:
  is: An eigenvector of the covariance matrix. Principal component analysis, PCA, keeps those with most variance. Many texts give the name to an input's projection on it.
  ru: главная компонента
  uk: головна компонента
probe:
  is: The state from which a memory starts to recall.
  ru: входной (ключевой) образ
  uk: вхідний (ключовий) образ
  chapter: 8
projection rule:
  is: Weights that project on the span of the stored patterns, and so have no crosstalk.
  ru: проекционное (псевдообратное) правило
  uk: проєкційне (псевдообернене) правило
pruning:
  is: Removing a trained network's least useful weights.
  ru: прореживание сети
  uk: проріджування мережі
radial basis function network:
  is: 'RBF network: one hidden layer of radial neurons, and linear outputs.'
  ru: радиально-базисная сеть
  uk: радіально-базисна мережа
  bold: [radial basis function]
radial neuron:
  is: A neuron whose output falls with the distance of the input from a centre.
  ru: радиальный нейрон
  uk: радіальний нейрон
recall (of a class):
  is: The share of a class's members that a classifier finds.
  ru: полнота
  uk: повнота
  chapter: 12
receptive field:
  is: The part of the picture on which a cell's output depends.
  ru: рецептивное (рецепторное) поле
  uk: рецептивне поле
reconstruction error:
  is: The squared distance between an input and what is rebuilt from its code.
  ru: ошибка реконструкции
  uk: похибка реконструкції
rectifier:
  is: The activation $\max(0, s)$, also called ReLU.
  ru: линейный выпрямитель, ReLU
  uk: лінійний випрямляч, ReLU
recurrent network:
  is: A network with loops.
  ru: рекуррентная сеть, сеть с обратными связями
  uk: рекурентна мережа, мережа зі зворотними зв’язками
  bold: [recurrent]
regression:
  is: Predicting a number, and not a class.
  ru: регрессия
  uk: регресія
regularisation:
  is: Giving up some of the fit to the training set for a tamer model.
  ru: регуляризация
  uk: регуляризація
relaxation:
  is: The repeated updating by which a network with loops settles on its answer.
  ru: релаксация
  uk: релаксація
  bold: [relaxes]
responsibility:
  is: The probability that an example came from a given component of a mixture.
  ru: апостериорная вероятность компоненты
  uk: апостеріорна ймовірність компоненти
ridge:
  is: The factor $\lambda$ of a penalty on the squared weights.
  ru: параметр гребневой регрессии
  uk: параметр гребеневої регресії
  chapter: 6
risk:
  is: The expected loss.
  ru: средний риск
  uk: середній ризик
  chapter: 2
Rprop:
  is: A rule in which each weight's own step grows while its slope keeps its sign.
  ru: Rprop, упругое распространение
  uk: Rprop, пружне поширення
S-cell:
  is: 'The neocognitron''s feature detector: a thresholded cosine between a window and a template.'
  ru: S-клетка, простой нейрон
  uk: S-клітина, простий нейрон
saturation:
  is: The state of a neuron whose sum is so far from zero that its activation is flat.
  ru: насыщение
  uk: насичення
  bold: [saturated]
search-type algorithm:
  is: A rule that estimates each slope by trying a coefficient a little higher and a little lower.
  ru: поисковый алгоритм обучения
  uk: алгоритм пошукового типу
seed:
  is: A number that fixes a sequence of random numbers, so that a run can be repeated.
  ru: начальное значение генератора
  uk: початкове значення генератора
seed cell:
  is: The cell chosen to learn for its whole plane.
  ru: клетка-представитель
  uk: клітина-представник
selectivity:
  is: The constant $r$ that sets how like its template a window must be to fire an S-cell.
  ru: избирательность
  uk: вибірковість
self-learning:
  is: Learning from examples without labels; unsupervised learning.
  ru: самообучение, обучение без учителя
  uk: самонавчання, навчання без учителя
shared weights:
  is: One set of weights, used at every position of a plane.
  ru: общие (разделяемые) веса
  uk: спільні ваги
  bold: [sharing]
sigmoid:
  is: The smooth step $1/(1 + e^{-s})$.
  ru: сигмоида, логистическая функция
  uk: сигмоїда, логістична функція
sign function:
  is: The activation that is $+1$ for $s \ge 0$ and $-1$ otherwise.
  ru: функция знака
  uk: функція знака
  bold: [sign]
sign test:
  is: A test of whether two classifiers differ, from the examples on which only one is right.
  ru: критерий знаков, критерий Мак-Немара
  uk: критерій знаків, критерій Мак-Немара
simple cell:
  is: A cell of the visual cortex that responds to an edge at one angle and one place.
  ru: простая клетка
  uk: проста клітина
softmax:
  is: The function that turns sums into probabilities in proportion to $e^{s}$.
  ru: софтмакс, нормированная экспонента
  uk: софтмакс, нормована експонента
spurious state:
  is: A fixed point that nobody stored.
  ru: ложный образ, химера
  uk: хибний образ, химера
  bold: [spurious]
stage:
  is: A layer of feature detectors, with the layer that pools them.
  ru: каскад, ступень
  uk: каскад, ступінь
  chapter: 9
steepness:
  is: The factor $\beta$ in $\sigma(\beta s)$.
  ru: крутизна
  uk: крутизна
step function:
  is: The activation that is 1 for $s \ge 0$ and 0 otherwise.
  ru: ступенчатая (пороговая) функция
  uk: східчаста (порогова) функція
  bold: [step]
stochastic approximation:
  is: Stepping against the gradient of the loss on one random example at a time; stochastic gradient descent.
  ru: стохастическая аппроксимация
  uk: стохастична апроксимація
stratified split:
  is: A division of the examples that gives each class the same share in every part.
  ru: стратифицированное разбиение
  uk: стратифіковане розбиття
  bold: [stratified]
stride:
  is: The distance by which the window moves.
  ru: шаг свёртки
  uk: крок згортки
supervised learning:
  is: Learning from examples whose right answers are given.
  ru: обучение с учителем
  uk: навчання з учителем
  bold: [supervised]
sweep:
  is: A round in which each neuron has one turn.
  ru: цикл обновления
  uk: цикл оновлення
  chapter: 8
synchronous updating:
  is: All neurons change at once.
  ru: синхронный режим
  uk: синхронний режим
  bold: [synchronous]
template:
  is: The pattern to which a neuron responds most, among inputs of equal length.
  ru: эталон, шаблон
  uk: еталон, шаблон
test set:
  is: Examples that play no part in choosing a model, kept to measure how it does on new ones.
  ru: тестовая (контрольная) выборка
  uk: тестова (контрольна) вибірка
threshold:
  is: The value that a quantity must reach for the answer to be yes; for a neuron, minus its bias.
  ru: порог
  uk: поріг
threshold function:
  is: A Boolean function that one neuron can compute.
  ru: пороговая булева функция
  uk: порогова булева функція
tied weights:
  is: Weights that are held equal while they learn.
  ru: связанные веса
  uk: зв’язані ваги
  bold: [tie]
training example:
  is: An input from which a model learns. Together they form the training set.
  ru: обучающий пример
  uk: навчальний приклад
transfer learning:
  is: Reusing the features of a network that was trained for another task.
  ru: перенос обучения
  uk: перенесення навчання
truth table:
  is: The list of a Boolean function's values, one for each row of bits.
  ru: таблица истинности
  uk: таблиця істинності
two thresholds:
  is: A high threshold for S-cells while they learn, and a lower one afterwards.
  ru: двойной порог
  uk: подвійний поріг
unbalanced classes:
  is: Classes of very different sizes.
  ru: несбалансированные классы
  uk: незбалансовані класи
  bold: [unbalanced]
validation set:
  is: Examples set aside from training, by which settings are chosen.
  ru: валидационная выборка
  uk: валідаційна вибірка
  bold: [validation]
weight:
  is: The factor by which a neuron multiplies one of its inputs.
  ru: вес, весовой коэффициент
  uk: вага, ваговий коефіцієнт
weight decay:
  is: Shrinking all weights a little at each step.
  ru: затухание весов
  uk: згасання ваг
weighted sum:
  is: The number $s = \mathbf{w} \cdot \mathbf{x} + b$.
  ru: взвешенная сумма
  uk: зважена сума
width:
  is: The distance $h$ at which a Gaussian bump has fallen to 0.61 of its height.
  ru: ширина
  uk: ширина
window (of a picture):
  is: The small patch of the layer below that a cell reads.
  ru: окно, локальная область связей
  uk: вікно, локальна область зв’язків
  chapter: 9
window (Parzen’s):
  is: A smooth bump on one example. The mean of the bumps estimates the density.
  ru: парзеновское окно
  uk: вікно Парзена
  chapter: 3
winner:
  is: In a competitive layer, the neuron nearest to the input, which alone learns.
  ru: нейрон-победитель
  uk: нейрон-переможець
Zernike polynomial:
  is: One of a set of orthogonal polynomials on the disc. The size of a picture's projection on it ignores rotation.
  ru: полином Цернике
  uk: поліном Церніке
